mod csv;
mod round_trips;
mod workbooks;
