fn primes(limit: usize) -> Vec<usize> {
    let (mut composite, mut found) = (vec![false; limit], Vec::new());
    for i in 2..limit {
        if composite[i] {
            continue;
        }
        found.push(i);
        let mut multiple = i * i;
        while multiple < limit {
            composite[multiple] = true;
            multiple += i;
        }
    }
    found
}

fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut total = 0;
    for r in 0..n {
        let found = primes(200_000 + r);
        let mut gaps = [0; 200];
        for pair in found.windows(2) {
            gaps[pair[1] - pair[0]] += 1;
        }
        total += found.len() + gaps.iter().max().unwrap();
    }
    println!("{total}");
}
