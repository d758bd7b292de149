//! Each way through the elimination, against trying every vector.

use std::collections::HashSet;

use grid_core::{Options, Rng, vector_levels};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::config;

fn product(ring: Ring, equations: &Sparse, vector: &[u8]) -> Vec<u8> {
    let sum = |row: &[Entry]| {
        row.iter().map(|term| u32::from(term.value) * u32::from(vector[term.at()])).sum::<u32>()
    };
    equations.rows().map(|row| (sum(row) % u32::from(ring.modulus())) as u8).collect()
}

fn random(modulus: u8, rows: usize, cols: usize, per_row: usize, rng: &mut Rng) -> Sparse {
    let mut equations = Sparse::default();
    for _ in 0..rows {
        let mut row = vec![0; cols];
        (0..rng.range(0..=per_row))
            .for_each(|_| row[rng.below(cols)] = rng.below(modulus.into()) as u8);
        equations.push_dense(&row);
    }
    equations
}

fn every_way(ring: Ring, equations: &Sparse, cols: usize, run: &Run) -> [Elimination; 3] {
    let all: Vec<u32> = (0..cols as u32).collect();
    let frontiers = Frontier::all(&equations.transposed(cols), equations.len(), &all, run).unwrap();
    let chase = Chase::new(ring, equations, &equations.transposed(cols), &[], false, run).unwrap();
    [
        System::from_chase(ring, cols, Peeled::default(), chase, run)
            .map(Box::new)
            .map(Elimination::Chased),
        System::peeling(ring, equations, cols, run).map(Box::new).map(Elimination::Chased),
        Frontal::new(ring, &frontiers, cols, run).map(Elimination::Frontal),
    ]
    .map(Result::unwrap)
}

#[test]
fn reducing_is_the_remainder() {
    for modulus in 2..=64 {
        let ring = Ring::new(modulus, vector_levels()[0]);
        assert!(
            (0..=u16::MAX).all(|value| u16::from(ring.reduce(value)) == value % u16::from(modulus))
        );
        assert_eq!(ring.prime_powers().map(|(_, power)| power).product::<u8>(), modulus);
    }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn small_systems_match_every_vector(modulus in select(&[2, 3, 4, 6, 8, 9, 12, 16, 30, 36, 60, 64][..]), seed: u64) {
        let rng = &mut Rng::new(seed);
        let options = Options::new();
        let ring = Ring::new(modulus, vector_levels()[0]);
        let run = Run::new(&options);
        let rows = rng.range(1..=6);
        let cols = rng.range(1..=5000u32.ilog(modulus.into()) as usize);
        let equations = random(modulus, rows, cols, 5, rng);
        let vector = |number: usize| (0..cols as u32).map(|at| (number / usize::from(modulus).pow(at) % usize::from(modulus)) as u8).collect::<Vec<_>>();
        let all = usize::from(modulus).pow(cols as u32);
        let image: HashSet<Vec<u8>> = (0..all).map(|number| product(ring, &equations, &vector(number))).collect();
        for system in every_way(ring, &equations, cols, &run) {
            let kernel = system.kernel(&run).unwrap();
            let mut span = Howell::new(ring, cols);
            for row in (0..kernel.len()).map(|row| kernel.dense_row(row, cols)) {
                prop_assert_eq!(product(ring, &equations, &row), vec![0; rows]);
                span.insert(row);
            }
            let spanned: usize = span.rows_from(0).map(|(pivot, row)| usize::from(modulus / row[pivot])).product();
            prop_assert_eq!([spanned, system.orders().map(usize::from).product()], [all / image.len(); 2]);
            for _ in 0..8 {
                let mut right = product(ring, &equations, &vector(rng.below(all)));
                right[rng.below(rows)] = rng.below(modulus.into()) as u8;
                let reached = system.solve(right.clone()).map(|solution| product(ring, &equations, &solution));
                prop_assert_eq!(reached, image.get(&right).cloned());
            }
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn large_systems_agree_at_every_level(modulus in 2..=64u8, rows in 1..120usize, cols in 1..120usize, per_row in select(&[2, 4, 40][..]), seed: u64) {
        let rng = &mut Rng::new(seed);
        let options = Options::new();
        let equations = random(modulus, rows, cols, per_row, rng);
        let run = Run::new(&options);
        let solution: Vec<u8> = (0..cols).map(|_| rng.below(modulus.into()) as u8).collect();
        let mut sizes = Vec::new();
        for ring in vector_levels().into_iter().map(|vectors| Ring::new(modulus, vectors)) {
            let right = product(ring, &equations, &solution);
            for system in every_way(ring, &equations, cols, &run) {
                prop_assert_eq!(&product(ring, &equations, &system.solve(right.clone()).unwrap()), &right);
                let kernel = system.kernel(&run).unwrap();
                prop_assert!((0..kernel.len()).all(|row| product(ring, &equations, &kernel.dense_row(row, cols)) == vec![0; rows]));
                sizes.push(system.orders().map(|order| f64::from(order).ln()).sum::<f64>());
            }
        }
        prop_assert!(sizes.iter().all(|size| (size - sizes[0]).abs() < 1e-6));
    }
}
