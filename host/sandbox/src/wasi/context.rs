//! The world that wasi-common shows one instance: its arguments, descriptors, clocks and random numbers.

use super::clock::VirtualClock;
use super::files::Folder;
use super::streams::Stream;
use crate::SharedServices;

pub type Context = wasi_common::WasiCtx;

pub fn create(services: &SharedServices) -> Context {
    let random = Box::new(SeatRandom(services.clone()));
    let clock = VirtualClock::new(services);
    let mut wasi = Context::new(random, clock.clocks(), Box::new(clock), wasi_common::Table::new());
    wasi.push_arg("bot").expect("one short argument fits");
    wasi.set_stdin(Box::new(Stream::Input(services.clone())));
    wasi.set_stdout(Box::new(Stream::Output(services.clone())));
    wasi.set_stderr(Box::new(Stream::Log(services.clone())));
    wasi.push_preopened_dir(Box::new(Folder::root(services)), "/data").expect("the table is nearly empty");
    wasi
}

struct SeatRandom(SharedServices);

impl cap_rand::RngCore for SeatRandom {
    fn next_u32(&mut self) -> u32 {
        self.0.lock().random().next_u32()
    }

    fn next_u64(&mut self) -> u64 {
        self.0.lock().random().next_u64()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.0.lock().random().fill(bytes);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), cap_rand::Error> {
        self.fill_bytes(bytes);
        Ok(())
    }
}
