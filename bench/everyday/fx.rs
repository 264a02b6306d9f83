// A fast hash function for the Rust peers, in place of the default SipHash.
#[derive(Default, Clone)]
struct Fx(u64);
impl std::hash::Hasher for Fx {
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
    fn write(&mut self, b: &[u8]) {
        for &x in b {
            self.write_u64(x as u64)
        }
    }
    fn write_u64(&mut self, x: u64) {
        self.0 = self.0.wrapping_add(x).wrapping_mul(0xf1357aea2e62a9c5)
    }
    fn write_i64(&mut self, x: i64) {
        self.write_u64(x as u64)
    }
}
type Fast = std::hash::BuildHasherDefault<Fx>;
