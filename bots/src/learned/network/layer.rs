//! A linear layer, and the two kernels that all of the network's arithmetic goes through.
//!
//! Each output is summed in the order of the inputs, with no fused multiply-add, so every processor
//! and vector width gives the same bits. Most inputs are zero, and the kernels skip those.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::units::{LANES, MOST_VECTORS, load, non_zero, store};

/// One vector, aligned so that loading it never crosses a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
struct Vector([f32; LANES]);

/// One number for each weight of the network: the weights themselves, their gradient, or a moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrices(Vec<Vector>);

impl Matrices {
    /// Zeros for all layers up to and including `last`.
    pub(super) fn zeros_through(last: Shape) -> Self {
        Self(vec![Vector::default(); last.end()])
    }

    /// Every number, layer by layer.
    pub(crate) fn all(&self) -> &[f32] {
        cast_slice(&self.0)
    }

    /// The numbers of one layer, row by row.
    pub(crate) fn of(&self, shape: Shape) -> &[f32] {
        cast_slice(&self.0[shape.start..shape.end()])
    }

    /// Like [`Self::of`], for changing them.
    pub(crate) fn of_mut(&mut self, shape: Shape) -> &mut [f32] {
        cast_slice_mut(&mut self.0[shape.start..shape.end()])
    }

    /// The numbers of each of `shapes`, which must be all layers in their order.
    pub(crate) fn by_layer(&mut self, shapes: &[Shape]) -> Vec<&mut [f32]> {
        let mut rest: &mut [f32] = cast_slice_mut(&mut self.0);
        let split = |shape: &Shape| rest.split_off_mut(..shape.rows() * shape.outputs);
        shapes.iter().map_while(split).collect()
    }

    /// Writes a layer's weights into `transposed` with a row for each output, without the bias.
    pub(super) fn transpose_into(&self, shape: Shape, transposed: &mut Self) {
        let (from, to) = (self.of(shape), transposed.of_mut(shape));
        for (output, row) in to.chunks_exact_mut(shape.inputs).take(shape.outputs).enumerate() {
            for (weight, from) in row.iter_mut().zip(from.chunks_exact(shape.outputs)) {
                *weight = from[output];
            }
        }
    }
}

/// A layer's name, size and place in [`Matrices`]. It has a row for each input, and then the bias.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// Its tensor's name in a model file.
    pub(crate) name: &'static str,
    pub(crate) inputs: usize,
    pub(crate) outputs: usize,
    /// In vectors.
    start: usize,
}

impl Shape {
    /// What the first layer follows.
    pub(super) const NOTHING: Self = Self { name: "", inputs: 0, outputs: 0, start: 0 };

    pub(crate) const fn rows(self) -> usize {
        self.inputs + 1
    }

    const fn end(self) -> usize {
        self.start + self.rows() * self.outputs / LANES
    }
}

/// A linear map from `IN` numbers to `OUT` numbers.
#[derive(Clone, Copy)]
pub(super) struct Layer<const IN: usize, const OUT: usize>(pub(super) Shape);

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    /// The layer whose weights follow those of `previous`.
    pub(super) const fn after(previous: Shape, name: &'static str) -> Self {
        assert!(IN.is_multiple_of(LANES) && IN <= MOST_VECTORS * LANES);
        assert!(OUT.is_multiple_of(LANES) && OUT <= MOST_VECTORS * LANES);
        Self(Shape { name, inputs: IN, outputs: OUT, start: previous.end() })
    }

    /// The layer's output for `input`.
    #[inline(always)]
    pub(super) fn apply(
        self,
        simd: impl Simd,
        weights: &Matrices,
        input: &[f32; IN],
    ) -> [f32; OUT] {
        let mut output = [0.0; OUT];
        self.add(simd, weights, input, &mut output);
        output
    }

    /// Adds the layer's output for `input` to `sum`.
    #[inline(always)]
    pub(super) fn add(
        self,
        simd: impl Simd,
        weights: &Matrices,
        input: &[f32; IN],
        sum: &mut [f32; OUT],
    ) {
        let rows = &weights.0[self.0.start..][..(IN + 1) * OUT / LANES];
        add_rows(simd, rows, input, Some(&rows[IN * OUT / LANES..]), sum);
    }

    /// The layer's outputs for two inputs. A narrow layer's sums spend most of their time waiting for
    /// each other, so two take hardly longer than one.
    #[inline(always)]
    pub(super) fn apply_to_both<S: Simd>(
        self,
        simd: S,
        weights: &Matrices,
        inputs: [&[f32; IN]; 2],
        outputs: &mut [[f32; OUT]; 2],
    ) {
        let rows = &weights.0[self.0.start..][..(IN + 1) * OUT / LANES];
        let row = |index: usize| &rows[index * OUT / LANES..][..OUT / LANES];
        let mut first = load(simd, &[0.0; OUT]);
        add_row(simd, &mut first, row(IN), 1.0);
        let mut second = first;
        let mut wanted = non_zero(simd, inputs[0]) | non_zero(simd, inputs[1]);
        while wanted != 0 {
            let index = wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            add_row(simd, &mut first, row(index), inputs[0][index]);
            add_row(simd, &mut second, row(index), inputs[1][index]);
        }
        store(first, &mut outputs[0]);
        store(second, &mut outputs[1]);
    }

    /// Adds to the gradient of its weights, given the gradient `delta` of its output for `input`.
    #[inline(always)]
    pub(super) fn learn<S: Simd>(
        self,
        simd: S,
        gradient: &mut Matrices,
        input: &[f32; IN],
        delta: &[f32; OUT],
    ) {
        let rows = &mut gradient.0[self.0.start..][..(IN + 1) * OUT / LANES];
        let delta = load(simd, delta);
        let mut inputs = non_zero(simd, input);
        while inputs != 0 {
            let row = inputs.trailing_zeros() as usize;
            inputs &= inputs - 1;
            add_scaled(simd, &mut rows[row * OUT / LANES..][..OUT / LANES], &delta, input[row]);
        }
        add_scaled(simd, &mut rows[IN * OUT / LANES..], &delta, 1.0);
    }

    /// Adds to the gradient of its input, given the gradient `delta` of its output.
    #[inline(always)]
    pub(super) fn propagate(
        self,
        simd: impl Simd,
        transposed: &Matrices,
        delta: &[f32; OUT],
        input_delta: &mut [f32; IN],
    ) {
        let rows = &transposed.0[self.0.start..][..OUT * IN / LANES];
        add_rows(simd, rows, delta, None, input_delta);
    }
}

/// Adds the bias and each row, times its factor, to `sum`, which stays in registers meanwhile.
#[inline(always)]
fn add_rows<S: Simd, const ROWS: usize, const WIDTH: usize>(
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

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, row: &mut [Vector], terms: &[f32x16<S>], factor: f32) {
    for (vector, &term) in row.iter_mut().zip(terms) {
        vector.0 = (f32x16::load_array_ref(simd, &vector.0) + term * factor).to_array();
    }
}
