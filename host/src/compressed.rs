//! Files that their names say are compressed.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// The text in a file, which may have been compressed in several pieces.
pub fn open(path: &Path) -> io::Result<impl BufRead + use<>> {
    let file = BufReader::new(File::open(path)?);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let text: Box<dyn Read> = match extension.to_str() {
        Some("gz") => Box::new(flate2::bufread::MultiGzDecoder::new(file)),
        Some("bz2") => Box::new(bzip2::bufread::MultiBzDecoder::new(file)),
        Some("zst") => Box::new(Zstd { file, frame: FrameDecoder::new() }),
        _ => Box::new(file),
    };
    Ok(BufReader::new(text))
}

/// `ruzstd` reads one frame. A file from `pzstd` has many, with skippable ones between them.
struct Zstd {
    file: BufReader<File>,
    frame: FrameDecoder,
}

fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it is cut off or damaged")
}

/// `ruzstd`'s own messages are for its developers.
#[expect(clippy::needless_pass_by_value, reason = "`map_err` passes it so")]
fn explain(error: FrameDecoderError) -> io::Error {
    match error {
        FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::BadMagicNumber(_)) => {
            io::Error::other("its name ends in .zst, but it isn't all Zstandard")
        }
        FrameDecoderError::WindowSizeTooBig { .. } => {
            io::Error::other("its window is larger than 128 MiB, so unpack it first")
        }
        FrameDecoderError::DictNotProvided { .. } => {
            io::Error::other("it needs a dictionary, so unpack it first")
        }
        _ => damaged(),
    }
}

impl Zstd {
    fn begin_frame(&mut self) -> io::Result<()> {
        match self.frame.init(&mut self.file) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let skipped = io::copy(&mut (&mut self.file).take(length.into()), &mut io::sink())?;
                if skipped == length.into() { Ok(()) } else { Err(damaged()) }
            }
            begun => begun.map_err(explain),
        }
    }
}

impl Read for Zstd {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            let stated = self.frame.get_checksum_from_data();
            if !self.frame.is_finished() {
                let one = BlockDecodingStrategy::UptoBlocks(1);
                self.frame.decode_blocks(&mut self.file, one).map_err(explain)?;
            } else if stated.is_some() && stated != self.frame.get_calculated_checksum() {
                return Err(damaged());
            } else if self.file.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                self.begin_frame()?;
            }
        }
        self.frame.read(buffer)
    }
}
