fn multiply(a: &[f64], b: &[f64], m: usize) -> Vec<f64> {
    let mut c = vec![0.0; m * m];
    for (cr, ar) in c.chunks_exact_mut(m).zip(a.chunks_exact(m)) {
        for (x, br) in ar.iter().zip(b.chunks_exact(m)) {
            for (c, b) in cr.iter_mut().zip(br) {
                *c += x * b;
            }
        }
    }
    c
}
fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let m = 128 + n / 1000000;
    let mut total = 0.0;
    for r in 0..n {
        let a: Vec<f64> = (0..m * m).map(|i| ((i + r) % 7) as f64).collect();
        let b: Vec<f64> = (0..m * m).map(|i| 0.5 * (i % 5) as f64).collect();
        for x in multiply(&a, &b, m) {
            total += x;
        }
    }
    println!("{}", total as i64);
}
