use std::{cmp::Ordering, collections::BinaryHeap};

#[derive(PartialEq, Eq)]
struct Hop {
    node: usize,
    cost: u64,
}

impl Ord for Hop {
    fn cmp(&self, other: &Self) -> Ordering {
        other.cost.cmp(&self.cost)
    }
}

impl PartialOrd for Hop {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn next(seed: &mut u64) -> u64 {
    *seed = *seed * 48271 % 2147483647;
    *seed
}

fn costs_from(graph: &[Vec<Hop>], source: usize) -> u64 {
    let mut best = vec![1_000_000_000; graph.len()];
    best[source] = 0;
    let mut heap = BinaryHeap::from([Hop { node: source, cost: 0 }]);
    let mut total = 0;
    while let Some(Hop { node, cost }) = heap.pop() {
        if cost > best[node] {
            continue;
        }
        total += cost;
        for edge in &graph[node] {
            let further = cost + edge.cost;
            if further < best[edge.node] {
                best[edge.node] = further;
                heap.push(Hop { node: edge.node, cost: further });
            }
        }
    }
    total
}

fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut seed = 1;
    let graph: Vec<Vec<Hop>> = (0..10_000)
        .map(|i| {
            (0..2 + i % 7)
                .map(|_| next(&mut seed))
                .map(|r| Hop { node: r as usize % 10_000, cost: 1 + r % 97 })
                .collect()
        })
        .collect();
    println!("{}", (0..n).map(|r| costs_from(&graph, r % 10_000)).sum::<u64>());
}
