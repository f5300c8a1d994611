//! Going on with a file that has some rows already.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};

use super::labeller::Labeller;
use super::rows::{Extent, Tally};
use super::source::Source;
use crate::console::MAX_LINE_BYTES;

const WAY_OUT: &str = "name another --output, or pass --overwrite to begin anew";

/// The whole rows of an earlier run.
#[derive(Default)]
pub struct Kept {
    pub bytes: u64,
    pub tally: Tally,
    lacks_newline: bool,
}

pub fn method_path(output: &Path) -> PathBuf {
    output.with_added_extension("settings")
}

fn read_method(path: &Path) -> Option<Map<String, Value>> {
    let method: Map<String, Value> = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    ["version", "format", "--depth"].iter().all(|&name| method.contains_key(name)).then_some(method)
}

/// Somebody else's file may have the name that the settings of `output` need.
pub fn check_method_path(output: &Path) -> Result<()> {
    let path = method_path(output);
    let is_free = !fs::metadata(&path).is_ok_and(|about| about.len() > 0);
    ensure!(
        is_free || read_method(&path).is_some(),
        "{} isn't the settings of a run: move it away, or name another --output",
        path.display()
    );
    Ok(())
}

/// Leaves `file` at the end of its last whole row. One that doesn't fit the run isn't changed.
pub fn resume(
    file: &mut File,
    path: &Path,
    method: &Map<String, Value>,
    source: &mut Source,
    labeller: &mut Labeller,
) -> Result<Kept> {
    let method_path = method_path(path);
    if file.metadata()?.len() == 0 {
        let text = serde_json::to_string_pretty(method)? + "\n";
        fs::write(&method_path, text).with_context(|| method_path.display().to_string())?;
        return Ok(Kept::default());
    }
    let Some(earlier) = read_method(&method_path) else {
        bail!("it exists, and no {} says how it was begun: {WAY_OUT}", method_path.display());
    };
    for (name, now) in method {
        let then = earlier.get(name).unwrap_or(now);
        let show =
            |value: &Value| if value.is_null() { "unset".to_owned() } else { value.to_string() };
        ensure!(
            then == now,
            "it was begun with {name} {}, which is now {}: repeat that, {WAY_OUT}",
            show(then),
            show(now)
        );
    }
    let kept = match_rows(BufReader::new(&*file), source, labeller)?;
    file.set_len(kept.bytes)?;
    io::Seek::seek(file, io::SeekFrom::End(0))?;
    if kept.lacks_newline {
        file.write_all(b"\n")?;
    }
    eprintln!("note: {} has {} rows already, which are kept", path.display(), kept.tally.rows);
    Ok(kept)
}

fn match_rows(
    mut rows: impl BufRead,
    source: &mut Source,
    labeller: &mut Labeller,
) -> Result<Kept> {
    let (mut kept, mut row, layout) = (Kept::default(), Vec::new(), labeller.layout());
    loop {
        row.clear();
        (&mut rows).take(8 * MAX_LINE_BYTES as u64).read_until(b'\n', &mut row)?;
        // What a kill has cut off is made again. Any other text is somebody's, and must stay.
        let has_newline = row.ends_with(b"\n");
        let is_start_of = |text: &str| !has_newline && text.as_bytes().starts_with(&row);
        if row.is_empty() {
            return Ok(kept);
        } else if kept.bytes == 0 && !layout.is_json {
            if is_start_of(&layout.header()) {
                return Ok(kept);
            }
            ensure!(row == layout.header().as_bytes(), "it has other columns: {WAY_OUT}");
        } else {
            let Some(item) = source.next().transpose()? else {
                bail!("it has more rows than the input has positions: {WAY_OUT}");
            };
            let subject = labeller.set_up(item.clone());
            let (beginning, number) = (layout.beginning(&subject)?, kept.tally.rows + 1);
            let (begins_well, extent) =
                (row.starts_with(beginning.as_bytes()), layout.extent(&row));
            if is_start_of(&beginning) || begins_well && !has_newline && extent == Extent::Short {
                source.put_back(item);
                return Ok(kept);
            }
            ensure!(
                begins_well,
                "its row {number} isn't that of line {} of the input, so one of them has changed: {WAY_OUT}",
                subject.place.line
            );
            ensure!(extent == Extent::Whole, "its row {number} has been edited: {WAY_OUT}");
            kept.tally += subject.tally();
        }
        kept.bytes += row.len() as u64;
        kept.lacks_newline = !has_newline;
    }
}
