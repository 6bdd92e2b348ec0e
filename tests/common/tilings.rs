//! Tilings by search, and the definition of a tiling: the oracles for the verifier.

use std::collections::HashMap;

use super::reference::Grid;

const FREE: u64 = u64::MAX;

/// Every tiling of a board, labelled from 1 with 0 for the hole.
pub fn all(side: usize, hole: (usize, usize)) -> Vec<Grid> {
    let mut grid = vec![vec![FREE; side]; side];
    grid[hole.0][hole.1] = 0;
    let mut found = Vec::new();
    extend(&mut grid, 1, &mut found);
    found
}

fn extend(grid: &mut Grid, label: u64, found: &mut Vec<Grid>) {
    let Some(first) = grid.iter().flatten().position(|&cell| cell == FREE) else {
        return found.push(grid.clone());
    };
    let (row, col) = (first / grid.len(), first % grid.len());
    let (right, below) = ((row, col + 1), (row + 1, col));
    let (below_left, below_right) = ((row + 1, col.wrapping_sub(1)), (row + 1, col + 1));
    for [a, b] in [[right, below], [right, below_right], [below, below_right], [below, below_left]]
    {
        let cells = [(row, col), a, b];
        if cells.iter().all(|&(r, c)| grid.get(r).and_then(|row| row.get(c)) == Some(&FREE)) {
            cells.iter().for_each(|&(r, c)| grid[r][c] = label);
            extend(grid, label + 1, found);
            cells.iter().for_each(|&(r, c)| grid[r][c] = FREE);
        }
    }
}

/// The hole, if one label stands alone and every other covers three cells of a 2x2 box.
pub fn hole_if_valid(grid: &Grid) -> Option<(u64, u64)> {
    let mut cells = HashMap::<u64, Vec<(u64, u64)>>::new();
    for (row, labels) in (0..).zip(grid) {
        for (col, &label) in (0..).zip(labels) {
            cells.entry(label).or_default().push((row, col));
        }
    }
    let is_near = |a: &(u64, u64), b: &(u64, u64)| a.0.abs_diff(b.0) < 2 && a.1.abs_diff(b.1) < 2;
    let is_l = |cells: &Vec<_>| {
        cells.len() == 3 && cells.iter().all(|a| cells.iter().all(|b| is_near(a, b)))
    };
    match &cells.into_values().filter(|cells| !is_l(cells)).collect::<Vec<_>>()[..] {
        [hole] if hole.len() == 1 => Some(hole[0]),
        _ => None,
    }
}
