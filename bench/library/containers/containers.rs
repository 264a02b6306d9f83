use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

fn scatter(n: i64) -> i64 {
    let mixed = (n as u64).wrapping_mul(0x9e3779b97f4a7c15);
    ((mixed ^ (mixed >> 32)).wrapping_mul(0x9e3779b97f4a7c15) >> 34) as i64
}

fn note(checksum: i64, n: i64) -> i64 {
    checksum.wrapping_mul(31).wrapping_add(n)
}

fn use_heap(size: i64, seed: i64) -> i64 {
    let mut queue = BinaryHeap::new();
    let mut checksum = 0;
    for i in 0..size {
        queue.push(Reverse(scatter(seed + i)));
    }
    for i in 0..2 * size {
        let Reverse(next) = queue.pop().unwrap();
        checksum = note(checksum, next);
        if i < size {
            queue.push(Reverse(next + scatter(next)));
        }
    }
    checksum
}

fn use_deque(size: i64, seed: i64) -> i64 {
    let mut queue = VecDeque::new();
    let mut checksum = 0;
    for i in 0..size {
        queue.push_back(scatter(seed + i));
    }
    for _ in 0..4 * size {
        let next = queue.pop_front().unwrap();
        checksum = note(checksum, next);
        if next & 7 == 0 {
            queue.push_front(next + 1);
        } else {
            queue.push_back(next + 1);
        }
    }
    while let Some(last) = queue.pop_back() {
        checksum = note(checksum, last);
    }
    checksum
}

fn use_sorted_map(size: i64, seed: i64) -> i64 {
    let mut entries = BTreeMap::new();
    let mut checksum = 0;
    for i in 0..size {
        entries.insert(scatter(seed + i), i);
    }
    for i in 0..2 * size {
        checksum = note(checksum, *entries.get(&scatter(seed + i)).unwrap_or(&0));
    }
    for (key, value) in entries.range(0x10000000..0x30000000) {
        checksum = note(checksum, key + value);
    }
    for i in 0..size {
        entries.remove(&scatter(seed + i));
    }
    note(checksum, entries.len() as i64)
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let work = match args[1].as_str() {
        "heap" => use_heap,
        "deque" => use_deque,
        _ => use_sorted_map,
    };
    let size: i64 = args[2].parse().unwrap();
    let times: i64 = args[3].parse().unwrap();
    println!("{}", (0..times).fold(0, |checksum, i| note(checksum, work(size, i * size))));
}
