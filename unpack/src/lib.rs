//! Compressed input, known by its first bytes since a pipe has no name.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// Any source of bytes.
pub type Bytes = Box<dyn Read + Send>;

/// What `input` holds, which may be plain, or packed in any number of pieces.
///
/// # Errors
/// If it can't be read, or is of a packed kind that isn't unpacked here.
pub fn unpacked(mut input: Bytes) -> io::Result<Bytes> {
    let mut magic = Vec::new();
    input.by_ref().take(4).read_to_end(&mut magic)?;
    let input = BufReader::new(Cursor::new(magic.clone()).chain(input));
    Ok(match magic[..] {
        [0x1f, 0x8b, ..] => Box::new(Checked(flate2::bufread::MultiGzDecoder::new(input))),
        [b'B', b'Z', b'h', b'1'..=b'9'] => {
            Box::new(Checked(bzip2::bufread::MultiBzDecoder::new(input)))
        }
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Box::new(Checked(Frames { input, decoder: FrameDecoder::new() }))
        }
        [b'P', b'K', 3, 4] | [0xfd, b'7', b'z', b'X'] | [b'7', b'z', 0xbc, 0xaf] => {
            return Err(io::Error::other(
                "it is packed as zip, xz or 7z, so unpack it first: only gz, bz2 and zst are read",
            ));
        }
        [b'P', b'A', b'R', b'1'] | [b'A', b'R', b'R', b'O'] => {
            return Err(io::Error::other(
                "it is Parquet or Arrow, so save it as text first, or read it in Python",
            ));
        }
        _ => Box::new(input),
    })
}

/// Says what an unpacker's error means.
struct Checked<R>(R);

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explain = |error| io::Error::other(format!("it can't be unpacked to its end: {error}"));
        self.0.read(buffer).map_err(explain)
    }
}

/// Any number of Zstandard frames, as `pzstd` writes them; `ruzstd` reads one.
struct Frames<R> {
    input: R,
    decoder: FrameDecoder,
}

impl<R: BufRead> Frames<R> {
    /// Decodes a block or begins a frame, and says whether there was one.
    fn advance(&mut self) -> io::Result<bool> {
        let Self { input, decoder } = self;
        let damaged = || io::Error::other("it is cut off or damaged");
        let step = if !decoder.is_finished() {
            decoder.decode_blocks(&mut *input, BlockDecodingStrategy::UptoBlocks(1)).map(drop)
        } else if decoder
            .get_checksum_from_data()
            .is_some_and(|sum| Some(sum) != decoder.get_calculated_checksum())
        {
            return Err(damaged());
        } else if input.fill_buf()?.is_empty() {
            return Ok(false);
        } else {
            decoder.init(&mut *input)
        };
        match step {
            Ok(()) => Ok(true),
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let passed = io::copy(&mut input.take(length.into()), &mut io::sink())?;
                (passed == u64::from(length)).then_some(true).ok_or_else(damaged)
            }
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => Err(io::Error::other(
                "its window is over 128 MiB, so unpack it with zstd -d --long=31",
            )),
            Err(FrameDecoderError::DictNotProvided { .. }) => {
                Err(io::Error::other("it needs a dictionary, so unpack it first"))
            }
            Err(_) => Err(damaged()),
        }
    }
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoder.can_collect() == 0 && self.advance()? {}
        self.decoder.read(buffer)
    }
}
