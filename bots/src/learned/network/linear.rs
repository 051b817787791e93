//! A linear layer's weights and its forward pass.
//!
//! Each output is summed in the order of the inputs, with no fused multiply-add, so every processor
//! and vector width gives the same bits. The inputs are sparse, and the kernels skip the zeros.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::ops::{LANES, MOST_VECTORS, load, non_zero, store};

/// One vector, aligned so that loading it never crosses a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Vector(pub [f32; LANES]);

/// One number for each weight of the network: the weights themselves, their gradient, or a moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrices(Vec<Vector>);

impl Matrices {
    /// Zeros for all layers up to and including `last`.
    pub(super) fn zeros_through(last: Shape) -> Self {
        Self(vec![Vector::default(); last.end()])
    }

    /// Every number, layer by layer.
    #[inline]
    pub fn all(&self) -> &[f32] {
        cast_slice(&self.0)
    }

    /// The numbers of one layer, row by row.
    #[inline]
    pub fn of(&self, shape: Shape) -> &[f32] {
        cast_slice(&self.0[shape.start..shape.end()])
    }

    /// Like [`Self::of`], for changing them.
    #[inline]
    pub fn of_mut(&mut self, shape: Shape) -> &mut [f32] {
        cast_slice_mut(&mut self.0[shape.start..shape.end()])
    }

    /// The numbers of each of `shapes`, which must be all layers in their order.
    pub fn by_layer(&mut self, shapes: &[Shape]) -> Vec<&mut [f32]> {
        let mut rest: &mut [f32] = cast_slice_mut(&mut self.0);
        let split = |shape: &Shape| rest.split_off_mut(..shape.rows() * shape.outputs);
        shapes.iter().map_while(split).collect()
    }
}

/// A layer's name, size and place in [`Matrices`]. It has a row for each input, and then the bias.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Its tensor's name in a model file.
    pub name: &'static str,
    pub inputs: usize,
    pub outputs: usize,
    /// In vectors.
    start: usize,
}

impl Shape {
    /// What the first layer follows.
    pub(super) const NOTHING: Self = Self { name: "", inputs: 0, outputs: 0, start: 0 };

    #[inline]
    pub const fn rows(self) -> usize {
        self.inputs + 1
    }

    #[inline]
    const fn end(self) -> usize {
        self.start + self.rows() * self.outputs / LANES
    }
}

/// A fully connected layer with `IN` inputs, `OUT` outputs and a bias.
#[derive(Clone, Copy)]
pub struct Linear<const IN: usize, const OUT: usize>(pub(super) Shape);

impl<const IN: usize, const OUT: usize> Linear<IN, OUT> {
    /// The layer whose weights follow those of `previous`.
    pub(super) const fn after(previous: Shape, name: &'static str) -> Self {
        assert!(IN.is_multiple_of(LANES) && IN <= MOST_VECTORS * LANES);
        assert!(OUT.is_multiple_of(LANES) && OUT <= MOST_VECTORS * LANES);
        Self(Shape { name, inputs: IN, outputs: OUT, start: previous.end() })
    }

    /// Its name, size and place.
    pub const fn shape(self) -> Shape {
        self.0
    }

    /// Its rows in `matrices`: one for each input, and then the bias.
    #[inline(always)]
    pub fn rows(self, matrices: &Matrices) -> &[Vector] {
        &matrices.0[self.0.start..][..(IN + 1) * OUT / LANES]
    }

    /// Like [`Self::rows`], for changing them.
    #[inline(always)]
    pub fn rows_mut(self, matrices: &mut Matrices) -> &mut [Vector] {
        &mut matrices.0[self.0.start..][..(IN + 1) * OUT / LANES]
    }

    /// The forward pass.
    #[inline(always)]
    pub(super) fn forward(
        self,
        simd: impl Simd,
        weights: &Matrices,
        input: &[f32; IN],
    ) -> [f32; OUT] {
        let mut output = [0.0; OUT];
        self.forward_add(simd, weights, input, &mut output);
        output
    }

    /// The forward pass, accumulated into `sum`.
    #[inline(always)]
    pub(super) fn forward_add(
        self,
        simd: impl Simd,
        weights: &Matrices,
        input: &[f32; IN],
        sum: &mut [f32; OUT],
    ) {
        let rows = self.rows(weights);
        add_rows(simd, rows, input, Some(&rows[IN * OUT / LANES..]), sum);
    }

    /// [`Self::forward_add`] for a batch of two. A narrow layer is bound by the latency of its additions
    /// and by the mispredicted end of its loop, so two take hardly longer than one.
    #[inline(always)]
    pub(super) fn forward_add_pair<S: Simd>(
        self,
        simd: S,
        weights: &Matrices,
        inputs: [&[f32; IN]; 2],
        sums: &mut [[f32; OUT]; 2],
    ) {
        let rows = self.rows(weights);
        let row = |index: usize| &rows[index * OUT / LANES..][..OUT / LANES];
        let (mut first, mut second) = (load(simd, &sums[0]), load(simd, &sums[1]));
        add_row(simd, &mut first, row(IN), 1.0);
        add_row(simd, &mut second, row(IN), 1.0);
        let mut wanted = non_zero(simd, inputs[0]) | non_zero(simd, inputs[1]);
        while wanted != 0 {
            let index = wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            add_row(simd, &mut first, row(index), inputs[0][index]);
            add_row(simd, &mut second, row(index), inputs[1][index]);
        }
        store(first, &mut sums[0]);
        store(second, &mut sums[1]);
    }
}

/// A sparse vector-matrix product: `sum += bias + factors · rows`. The accumulators stay in registers.
#[inline(always)]
pub fn add_rows<S: Simd, const ROWS: usize, const WIDTH: usize>(
    simd: S,
    rows: &[Vector],
    factors: &[f32; ROWS],
    bias: Option<&[Vector]>,
    sum: &mut [f32; WIDTH],
) {
    let mut sums = load(simd, sum);
    if let Some(bias) = bias {
        add_row(simd, &mut sums, &bias[..WIDTH / LANES], 1.0);
    }
    let mut wanted = non_zero(simd, factors);
    while wanted != 0 {
        let index = wanted.trailing_zeros() as usize;
        wanted &= wanted - 1;
        add_row(simd, &mut sums, &rows[index * WIDTH / LANES..][..WIDTH / LANES], factors[index]);
    }
    store(sums, sum);
}

#[inline(always)]
fn add_row<S: Simd>(simd: S, sums: &mut [f32x16<S>], row: &[Vector], factor: f32) {
    for (sum, weights) in sums.iter_mut().zip(row) {
        *sum += f32x16::load_array_ref(simd, &weights.0) * factor;
    }
}
