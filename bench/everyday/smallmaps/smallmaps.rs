use std::collections::HashMap;
fn next(s: u32) -> u32 {
    s.wrapping_mul(1103515245).wrapping_add(12345) & 0x7fffffff
}
include!("../fx.rs");
fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let keys = ["id", "page", "sort", "lang", "q", "limit", "token", "format"];
    let (mut seed, mut total) = (1, 0);
    let queries: Vec<String> = (0..1000)
        .map(|i| {
            (0..2 + i % 6)
                .map(|_| {
                    seed = next(seed);
                    format!("{}={}", keys[seed as usize >> 28], seed % 9973)
                })
                .collect::<Vec<_>>()
                .join("&")
        })
        .collect();
    for r in 0..n {
        let mut m: HashMap<&str, &str, Fast> =
            queries[r % 1000].split('&').filter_map(|p| p.split_once('=')).collect();
        let page = (m.get("page").map_or(0, |v| v.parse::<i64>().unwrap_or(0)) + 1).to_string();
        m.remove("token");
        m.insert("page", &page);
        let mut entries: Vec<_> = m.into_iter().collect();
        entries.sort();
        let mut out = String::new();
        for (k, v) in entries {
            if !out.is_empty() {
                out.push('&')
            }
            out += k;
            out.push('=');
            out += v;
        }
        total += out.len() + out.as_bytes()[r % out.len()] as usize;
    }
    println!("{}", total);
}
