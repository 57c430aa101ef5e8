//! Three kinds of thinking. The benchmark compiles this file both natively and into a bot.

use std::hint::black_box;

/// Takes a number of repetitions, and returns a checksum.
type Kernel = fn(u32) -> u64;

pub const KERNELS: [(&str, Kernel); 3] =
    [("graph search", graph_search), ("game-tree search", game_tree), ("float kernel", float_kernel)];

/// Breadth-first searches of a 64 by 64 grid, a quarter of it walls.
fn graph_search(repetitions: u32) -> u64 {
    const SIDE: usize = 64;
    let is_inside = |cell: usize| (1..SIDE - 1).contains(&(cell % SIDE)) && (1..SIDE - 1).contains(&(cell / SIDE));
    let noise =
        std::iter::successors(Some(1u32), |state| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)));
    let open: Vec<_> = (0..SIDE * SIDE).zip(noise).map(|(cell, noise)| is_inside(cell) && noise >> 30 > 0).collect();
    let starts: Vec<_> = (0..SIDE * SIDE).filter(|cell| open[*cell]).collect();
    let (mut distance, mut queue, mut total) = (vec![0u32; SIDE * SIDE], Vec::new(), 0);
    for &start in starts.iter().cycle().take(100 * repetitions as usize) {
        distance.fill(u32::MAX);
        distance[start] = 0;
        queue.clear();
        queue.push(start);
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            total += u64::from(distance[cell]);
            for neighbour in [cell - 1, cell + 1, cell - SIDE, cell + SIDE] {
                if open[neighbour] && distance[neighbour] == u32::MAX {
                    distance[neighbour] = distance[cell] + 1;
                    queue.push(neighbour);
                }
            }
        }
    }
    total
}

/// Connect Four by alpha-beta, on bitboards with seven bits to a column.
fn game_tree(repetitions: u32) -> u64 {
    fn has_four(stones: u64) -> bool {
        [1, 6, 7, 8]
            .into_iter()
            .map(|step| (stones & stones >> step, step))
            .any(|(pairs, step)| pairs & pairs >> (2 * step) != 0)
    }

    fn search(mine: u64, all: u64, depth: u32, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
        const CENTRE: u64 = 0x1f_bf7e << 14;
        *nodes += 1;
        if has_four(mine ^ all) {
            return -100 - depth as i32;
        }
        if depth == 0 {
            return (mine & CENTRE).count_ones() as i32 - ((mine ^ all) & CENTRE).count_ones() as i32;
        }
        for column in 0..7 {
            if all & 1 << (7 * column + 5) == 0 {
                alpha =
                    alpha.max(-search(mine ^ all, all | (all + (1 << (7 * column))), depth - 1, -beta, -alpha, nodes));
                if alpha >= beta {
                    break;
                }
            }
        }
        alpha
    }

    let mut nodes = 0;
    for opening in 0..repetitions {
        search(0, black_box(1 << (7 * (opening % 7))), 9, -1_000, 1_000, &mut nodes);
    }
    nodes
}

/// Bodies under gravity.
fn float_kernel(repetitions: u32) -> u64 {
    const BODIES: usize = 32;
    let mut places: Vec<[f64; 3]> =
        (0..BODIES).map(|body| [3, 5, 7].map(|stride| (body * stride % 11) as f64)).collect();
    let mut speeds = vec![[0.0; 3]; BODIES];
    for _ in 0..200 * repetitions {
        for (place, speed) in places.iter().zip(&mut speeds) {
            for other in &places {
                let gap = [other[0] - place[0], other[1] - place[1], other[2] - place[2]];
                let squared = gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2] + 0.1;
                let pull = 0.001 / (squared * squared.sqrt());
                *speed = [speed[0] + gap[0] * pull, speed[1] + gap[1] * pull, speed[2] + gap[2] * pull];
            }
        }
        for (place, speed) in places.iter_mut().zip(&speeds) {
            *place = [place[0] + speed[0], place[1] + speed[1], place[2] + speed[2]];
        }
    }
    places[0][0].to_bits()
}
