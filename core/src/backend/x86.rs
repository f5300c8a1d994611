//! The back ends of x86-64. A token exists only once `cpuid` has vouched for its instructions.

use core::arch::x86_64::{__cpuid, __cpuid_count, _pdep_u64, _pext_u64, _xgetbv};

use inlay_tables::{BETWEEN, BISHOPS, BY_PEXT, ROOKS, Slider};

use super::magic::table_methods;
use super::{Choice, Magic};
use crate::board::{Bitboard, Sliders, Square};

macro_rules! token {
    ($(#[$doc:meta])* $name:ident, $features:literal, $lookup:path) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(Avx2Proof);

        impl $name {
            #[inline(always)]
            fn lookup(self, slider: &'static Slider, occupied: Bitboard) -> Bitboard {
                $lookup(self.0, slider, occupied)
            }
        }

        impl Sliders for $name {
            #[inline(always)]
            fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
                #[inline]
                #[target_feature(enable = $features)]
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `supported` makes this token only on a processor with these features.
                unsafe { with_features(work) }
            }

            #[inline(always)]
            fn enabled_apart<R>(self, work: impl FnOnce() -> R) -> R {
                #[inline(never)]
                #[target_feature(enable = $features)]
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: as above.
                unsafe { with_features(work) }
            }

            #[inline(always)]
            fn officers(self, officers: [Bitboard; 3], occupied: Bitboard) -> Bitboard {
                // SAFETY: every token has AVX2.
                unsafe { super::kogge_stone::attacks(officers, occupied) }
            }

            table_methods!();
        }
    };
}

token! {
    /// AVX2 with magic multiplication, for processors that emulate PEXT slowly.
    Avx2, "avx2,bmi1,bmi2,lzcnt,popcnt", by_magic
}
token! {
    /// AVX2 with PEXT.
    Pext, "avx2,bmi1,bmi2,lzcnt,popcnt", by_pext
}
token! {
    /// AVX-512 with PEXT.
    Avx512, "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl", by_pext
}

/// Proof that the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Avx2Proof;

#[inline(always)]
fn by_magic(_: Avx2Proof, slider: &'static Slider, occupied: Bitboard) -> Bitboard {
    Magic.lookup(slider, occupied)
}

#[inline(always)]
fn by_pext(_: Avx2Proof, slider: &'static Slider, occupied: Bitboard) -> Bitboard {
    // SAFETY: the proof covers BMI2. The packed bits are fewer than the slider has slots, and the
    // tables' crate asserts that all slots are in the table.
    unsafe {
        let packed = _pext_u64(occupied.0, slider.mask) as usize;
        let attacked = *BY_PEXT.get_unchecked(slider.offset as usize + packed);
        Bitboard(_pdep_u64(attacked.into(), slider.reach))
    }
}

/// The tokens that this processor and its operating system allow, the plainest first.
pub fn supported() -> impl Iterator<Item = Choice> {
    [
        Choice::Avx2(Avx2(Avx2Proof)),
        Choice::Pext(Pext(Avx2Proof)),
        Choice::Avx512(Avx512(Avx2Proof)),
    ]
    .into_iter()
    .take(supported_count())
}

fn supported_count() -> usize {
    let has = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 == 1);
    // POPCNT, OSXSAVE and AVX; then LZCNT.
    if __cpuid(0).eax < 7
        || !has(__cpuid(1).ecx, &[23, 27, 28])
        || !has(__cpuid(0x8000_0001).ecx, &[5])
    {
        return 0;
    }
    // SAFETY: OSXSAVE says that the instruction exists and is allowed.
    let saved_registers = unsafe { _xgetbv(0) } as u32;
    let extended = __cpuid_count(7, 0);
    // BMI1, AVX2 and BMI2; then AVX-512 F, BW and VL.
    let avx2 = has(saved_registers, &[1, 2]) && has(extended.ebx, &[3, 5, 8]);
    let avx512 = has(saved_registers, &[5, 6, 7]) && has(extended.ebx, &[16, 30, 31]);
    match (avx2, avx512) {
        (false, _) => 0,
        (true, false) => 2,
        (true, true) => 3,
    }
}

/// Before Zen 3, AMD's processors and Hygon's copies of them run PEXT in microcode.
pub fn has_slow_pext() -> bool {
    const ZEN_3: u32 = 0x19;
    let signature = __cpuid(1).eax;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(&__cpuid(0).ebx.to_le_bytes(), b"Auth" | b"Hygo") && family < ZEN_3
}
