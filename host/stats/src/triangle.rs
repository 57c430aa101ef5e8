//! A value for each unordered pair of entries, and the linear algebra of symmetric matrices stored that way.
//!
//! Matrix libraries pick their kernels by processor, so their last digits vary between machines. These do not.

/// The lower half of a square table: row `i` has columns `0..=i`.
#[derive(Clone, Debug)]
pub(crate) struct Triangle<T> {
    rows: Vec<Vec<T>>,
}

impl<T> Triangle<T> {
    pub fn from_fn(size: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        Self { rows: (0..size).map(|i| (0..=i).map(|j| cell(i, j)).collect()).collect() }
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// Every cell off the diagonal, with its row and its column.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize, &T)> {
        self.rows.iter().enumerate().flat_map(|(i, row)| row[..i].iter().enumerate().map(move |(j, cell)| (i, j, cell)))
    }
}

impl<T> std::ops::Index<usize> for Triangle<T> {
    type Output = [T];

    fn index(&self, row: usize) -> &[T] {
        &self.rows[row]
    }
}

impl<T> std::ops::IndexMut<usize> for Triangle<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.rows[row]
    }
}

/// How many vectors go through a matrix together, so that a large one is read from memory less often.
pub(crate) const LANES: usize = 16;

/// One element of each of [`LANES`] vectors.
pub(crate) type Lanes = [f64; LANES];

impl Triangle<f64> {
    /// Adds `weight * (x[a] - x[b])²` to the matrix's quadratic form. `a` must be after `b`.
    pub fn link(&mut self, a: usize, b: usize, weight: f64) {
        self[a][a] += weight;
        self[b][b] += weight;
        self[a][b] -= weight;
    }

    /// Solves `M x = target` to about three digits by conjugate gradients, which is far cheaper than factoring.
    pub fn solve_roughly(&self, target: Vec<f64>) -> Vec<f64> {
        let scale = |x: &[f64]| x.iter().enumerate().map(|(i, x)| x / self[i][i]).collect::<Vec<_>>();
        let (mut solution, mut residual) = (vec![0.0; self.size()], target);
        let mut direction = scale(&residual);
        let mut error = dot(&residual, &direction);
        let tolerance = error * 1e-6;
        for _ in 0..2 * self.size() {
            if error <= tolerance {
                break;
            }
            let image = self.times(&direction);
            let distance = error / dot(&direction, &image);
            add_scaled(&mut solution, distance, &direction);
            add_scaled(&mut residual, -distance, &image);
            let mut next = scale(&residual);
            let remaining = dot(&residual, &next);
            add_scaled(&mut next, remaining / error, &direction);
            (direction, error) = (next, remaining);
        }
        solution
    }

    fn times(&self, x: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; self.size()];
        for (i, row) in self.rows.iter().enumerate() {
            product[i] = dot(row, &x[..=i]);
            add_scaled(&mut product[..i], x[i], row);
        }
        product
    }

    /// Factors a positive definite matrix as `L Lᵀ`.
    pub fn cholesky(mut self) -> Cholesky {
        for i in 0..self.size() {
            let (done, rest) = self.rows.split_at_mut(i);
            let row = &mut rest[0];
            for (j, earlier) in done.iter().enumerate() {
                row[j] = (row[j] - dot(&row[..j], &earlier[..j])) / earlier[j];
            }
            row[i] = (row[i] - dot(&row[..i], &row[..i])).sqrt();
        }
        Cholesky(self)
    }

    /// `xᵀ M x` for each vector `x`.
    pub fn quadratic_forms(&self, vectors: &[Lanes]) -> Lanes {
        let mut forms = [0.0; LANES];
        for (i, (row, x)) in self.rows.iter().zip(vectors).enumerate() {
            let before = combine(&row[..i], vectors);
            forms = std::array::from_fn(|lane| forms[lane] + x[lane] * (2.0 * before[lane] + row[i] * x[lane]));
        }
        forms
    }
}

/// A factored matrix.
pub(crate) struct Cholesky(Triangle<f64>);

impl Cholesky {
    /// The columns of the inverse from `first` on. Lanes past the last column are zero.
    pub fn inverse_columns(&self, first: usize) -> Vec<Lanes> {
        let rows = &self.0.rows;
        let mut columns = vec![[0.0; LANES]; rows.len()];
        for (i, row) in rows.iter().enumerate().skip(first) {
            let known = combine(&row[first..i], &columns[first..i]);
            columns[i] = std::array::from_fn(|lane| (f64::from(i == first + lane) - known[lane]) / row[i]);
        }
        for (i, row) in rows.iter().enumerate().rev() {
            let solved = columns[i].map(|x| x / row[i]);
            columns[i] = solved;
            for (earlier, factor) in columns.iter_mut().zip(&row[..i]) {
                add_scaled(earlier, -factor, &solved);
            }
        }
        columns
    }
}

pub(crate) fn add_scaled(sums: &mut [f64], factor: f64, x: &[f64]) {
    sums.iter_mut().zip(x).for_each(|(sum, x)| *sum += factor * x);
}

fn combine(factors: &[f64], vectors: &[Lanes]) -> Lanes {
    let mut sums = [0.0; LANES];
    for (factor, x) in factors.iter().zip(vectors) {
        add_scaled(&mut sums, *factor, x);
    }
    sums
}

/// The inner product of two slices of one length.
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    // Separate sums let the compiler use vector instructions without reordering anything.
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    a_rest.iter().zip(b_rest).map(|(a, b)| a * b).chain(sums).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The matrix `min(i, j) + 1`, whose inverse is the second difference.
    fn brownian(size: usize) -> Triangle<f64> {
        Triangle::from_fn(size, |_, j| (j + 1) as f64)
    }

    #[test]
    fn inverse_columns_match_a_known_inverse() {
        let size = 2 * LANES + 5;
        let factored = brownian(size).cholesky();
        for column in 0..size {
            let columns = factored.inverse_columns(column - column % LANES);
            for (row, found) in columns.iter().enumerate() {
                let expected = match row.abs_diff(column) {
                    0 if row == size - 1 => 1.0,
                    0 => 2.0,
                    1 => -1.0,
                    _ => 0.0,
                };
                assert_eq!(found[column % LANES], expected, "row {row}, column {column}");
            }
        }
    }

    #[test]
    fn a_quadratic_form_counts_both_halves() {
        let vectors = [[1.0; LANES], [2.0; LANES], [-1.0; LANES]];
        assert_eq!(brownian(3).quadratic_forms(&vectors), [6.0; LANES]);
    }
}
