fn next(s: u32) -> u32 {
    s.wrapping_mul(1103515245).wrapping_add(12345) & 0x7fffffff
}
const A: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut inv = [0u32; 256];
    for i in 0..64 {
        inv[A[i] as usize] = i as u32;
    }
    let table: [u32; 256] = std::array::from_fn(|i| {
        (0..8).fold(i as u32, |c, _| if c & 1 == 1 { 0xedb88320 ^ c >> 1 } else { c >> 1 })
    });
    let mut seed = 1;
    let data: Vec<u8> = (0..49152)
        .map(|_| {
            seed = next(seed);
            (seed >> 16) as u8
        })
        .collect();
    let mut total = 0u64;
    for r in 0..n {
        let masked: Vec<u8> = data.iter().map(|b| b ^ r as u8).collect();
        let mut text = Vec::with_capacity(masked.len() / 3 * 4);
        for c in masked.chunks_exact(3) {
            let w = (c[0] as usize) << 16 | (c[1] as usize) << 8 | c[2] as usize;
            text.extend_from_slice(&[A[w >> 18], A[w >> 12 & 63], A[w >> 6 & 63], A[w & 63]]);
        }
        total += text.iter().filter(|&&b| b == b'A').count() as u64;
        let mut back = Vec::with_capacity(text.len() / 4 * 3);
        for c in text.chunks_exact(4) {
            let w = inv[c[0] as usize] << 18
                | inv[c[1] as usize] << 12
                | inv[c[2] as usize] << 6
                | inv[c[3] as usize];
            back.extend_from_slice(&[(w >> 16) as u8, (w >> 8) as u8, w as u8]);
        }
        total += !back.iter().fold(!0u32, |c, &b| table[((c ^ b as u32) & 255) as usize] ^ c >> 8) as u64;
    }
    println!("{}", total);
}
