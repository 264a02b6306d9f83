use std::fmt::Write;

fn next(seed: &mut u64) -> u64 {
    *seed = *seed * 48271 % 2147483647;
    *seed
}

fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let (mut seed, mut bytes, mut total) = (1, 0, 0.0);
    let (mut exact, mut rounded) = (String::new(), String::new());
    for i in 0..n {
        let x = next(&mut seed) as f64 / (1000 + i % 9973) as f64;
        exact.clear();
        rounded.clear();
        write!(exact, "{x}").unwrap();
        write!(rounded, "{x:.3}").unwrap();
        bytes += exact.len() + rounded.len();
        total += exact.parse::<f64>().unwrap() + rounded.parse::<f64>().unwrap();
    }
    println!("{bytes} {total:.3}");
}
