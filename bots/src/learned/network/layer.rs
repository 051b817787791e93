//! A linear layer, and the two kernels that all of the network's arithmetic goes through.
//!
//! Each output is summed in the order of the inputs, with no fused multiply-add, so every processor
//! and vector width gives the same bits. Most inputs are zero, and the kernels skip those.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// The numbers in one vector. Every layer's inputs and outputs are a multiple of it.
const LANES: usize = 16;
/// The vectors of the widest layer.
const MOST_VECTORS: usize = 8;

/// One vector, aligned so that loading it never crosses a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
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
    pub(crate) fn iter(&self) -> impl Iterator<Item = f32> {
        self.0.iter().flat_map(|vector| vector.0)
    }

    /// The numbers of one layer, row by row.
    pub(crate) fn of(&self, shape: Shape) -> impl Iterator<Item = f32> {
        self.0[shape.start..shape.end()].iter().flat_map(|vector| vector.0)
    }

    /// Like [`Self::of`], for changing them.
    pub(crate) fn of_mut(&mut self, shape: Shape) -> impl Iterator<Item = &mut f32> {
        self.0[shape.start..shape.end()].iter_mut().flat_map(|vector| &mut vector.0)
    }

    /// Sets each number to `blend` of itself and its counterpart in `other`.
    #[inline(always)]
    pub(crate) fn blend(&mut self, other: &Self, blend: impl Fn(f32, f32) -> f32) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            own.0 = std::array::from_fn(|lane| blend(own.0[lane], other.0[lane]));
        }
    }

    /// Writes a layer's weights into `transposed` with a row for each output, without the bias.
    pub(super) fn transpose_into(&self, shape: Shape, transposed: &mut Self) {
        let (from, to) = (&self.0[shape.start..], &mut transposed.0[shape.start..]);
        for input in 0..shape.inputs {
            for output in 0..shape.outputs {
                let (read, written) =
                    (input * shape.outputs + output, output * shape.inputs + input);
                to[written / LANES].0[written % LANES] = from[read / LANES].0[read % LANES];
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
        for at in 0..WIDTH / LANES {
            sums[at] += f32x16::load_array_ref(simd, &bias[at].0);
        }
    }
    let wanted = non_zero(simd, factors);
    // Two halves, because the processor finds the next bit of 64 in one instruction.
    for half in 0..ROWS.div_ceil(64) {
        let mut wanted = (wanted >> (64 * half)) as u64;
        while wanted != 0 {
            let index = 64 * half + wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            let factor = f32x16::splat(simd, factors[index]);
            let row = &rows[index * WIDTH / LANES..][..WIDTH / LANES];
            for at in 0..WIDTH / LANES {
                sums[at] += f32x16::load_array_ref(simd, &row[at].0) * factor;
            }
        }
    }
    for (sum, vector) in sum.as_chunks_mut::<LANES>().0.iter_mut().zip(sums) {
        *sum = vector.to_array();
    }
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, row: &mut [Vector], terms: &[f32x16<S>], factor: f32) {
    for (vector, &term) in row.iter_mut().zip(terms) {
        vector.0 = (f32x16::load_array_ref(simd, &vector.0) + term * factor).to_array();
    }
}

#[inline(always)]
fn load<S: Simd, const N: usize>(simd: S, numbers: &[f32; N]) -> [f32x16<S>; MOST_VECTORS] {
    let mut vectors = [f32x16::splat(simd, 0.0); MOST_VECTORS];
    for (vector, numbers) in vectors.iter_mut().zip(numbers.as_chunks::<LANES>().0) {
        *vector = f32x16::load_array_ref(simd, numbers);
    }
    vectors
}

/// One bit for each number that is not zero.
#[inline(always)]
fn non_zero<const N: usize>(simd: impl Simd, numbers: &[f32; N]) -> u128 {
    let mut bits = 0;
    for (at, numbers) in numbers.as_chunks::<LANES>().0.iter().enumerate() {
        let zero = f32x16::load_array_ref(simd, numbers).simd_eq(0.0).to_bitmask() as u16;
        bits |= u128::from(!zero) << (at * LANES);
    }
    bits
}

/// The rectifier: sets what is below zero to zero.
#[inline(always)]
pub(super) fn rectify<const N: usize>(numbers: &mut [f32; N]) {
    for number in numbers {
        *number = if *number > 0.0 { *number } else { 0.0 };
    }
}

/// Takes a gradient back through [`rectify`], whose result was `output`.
#[inline(always)]
pub(super) fn gate<const N: usize>(delta: &mut [f32; N], output: &[f32; N]) {
    for (delta, &output) in delta.iter_mut().zip(output) {
        *delta = if output > 0.0 { *delta } else { 0.0 };
    }
}

/// Adds `factor` times `terms` to `sum`.
#[inline(always)]
pub(super) fn add_times<const N: usize>(sum: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

/// The scalar product, summed in one fixed order whatever the vector width.
#[inline(always)]
pub(super) fn dot<S: Simd, const N: usize>(simd: S, a: &[f32; N], b: &[f32; N]) -> f32 {
    let (a, b) = (load(simd, a), load(simd, b));
    let mut sum = a[0] * b[0];
    for at in 1..N / LANES {
        sum += a[at] * b[at];
    }
    let (low, high) = sum.split();
    let (low, high) = (low + high).split();
    let [a, b, c, d] = (low + high).to_array();
    (a + c) + (b + d)
}
