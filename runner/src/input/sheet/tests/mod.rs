mod csv;
mod workbooks;
