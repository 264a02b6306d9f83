fn next(seed: &mut u64) -> u64 {
    *seed = *seed * 48271 % 2147483647;
    *seed
}

fn distance(a: &[u8], b: &[u8]) -> usize {
    let mut table: Vec<Vec<usize>> = (0..a.len() + 1).map(|i| (i..i + b.len() + 1).collect()).collect();
    for (i, x) in a.iter().enumerate() {
        let (done, rest) = table.split_at_mut(i + 1);
        let (above, row) = (&done[i], &mut rest[0]);
        for (j, y) in b.iter().enumerate() {
            row[j + 1] = (above[j] + (x != y) as usize).min(above[j + 1] + 1).min(row[j] + 1);
        }
    }
    table[a.len()][b.len()]
}

fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut seed = 1;
    let words: Vec<Vec<u8>> =
        (0..64).map(|_| (0..200).map(|_| b'a' + (next(&mut seed) % 4) as u8).collect()).collect();
    println!("{}", (0..n).map(|r| distance(&words[r % 64], &words[r / 3 % 64])).sum::<usize>());
}
