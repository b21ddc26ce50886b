//! Files that are not tables of text. Each is refused by its name, with a way to get CSV from it.

use crate::{Error, Result};
use serde::de::IgnoredAny;

const SAVE_FROM_R: &str = "write.csv(data, \"points.csv\", row.names = FALSE)";
const SAVE_FROM_STATA: &str = "export delimited points.csv";

/// How a file begins, its format, and the command in its own program that writes CSV.
const SIGNATURES: &[(&[u8], &str, Option<&str>)] = &[
    (b"MATLAB 5.0 MAT", "MATLAB", Some("writematrix(data, 'points.csv')")),
    (b"MATLAB 7.3 MAT", "MATLAB", Some("writematrix(data, 'points.csv')")),
    (b"Octave-1-", "Octave", Some("csvwrite('points.csv', data)")),
    (b"<stata_dta>", "Stata", Some(SAVE_FROM_STATA)),
    (b"\x71\x02\x01", "Stata", Some(SAVE_FROM_STATA)),
    (b"\x72\x02\x01", "Stata", Some(SAVE_FROM_STATA)),
    (b"\x73\x02\x01", "Stata", Some(SAVE_FROM_STATA)),
    (b"$FL2", "SPSS", Some("SAVE TRANSLATE /OUTFILE='points.csv' /TYPE=CSV /FIELDNAMES.")),
    (b"$FL3", "SPSS", Some("SAVE TRANSLATE /OUTFILE='points.csv' /TYPE=CSV /FIELDNAMES.")),
    (
        b"\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60",
        "SAS",
        Some("proc export data=points outfile='points.csv' dbms=csv; run;"),
    ),
    (b"HEADER RECORD*******", "SAS", Some("pandas.read_sas(file).to_csv('points.csv')")),
    (b"RDX2\n", "R", Some(SAVE_FROM_R)),
    (b"RDX3\n", "R", Some(SAVE_FROM_R)),
    (b"X\n\0\0\0", "R", Some(SAVE_FROM_R)),
    (b"\x93NUMPY", "NumPy", Some("numpy.savetxt('points.csv', data, delimiter=',')")),
    (b"\x80\x04\x95", "pickle", Some("pandas.read_pickle(file).to_csv('points.csv')")),
    (b"\x80\x05\x95", "pickle", Some("pandas.read_pickle(file).to_csv('points.csv')")),
    (b"PAR1\x15", "Parquet", Some("pandas.read_parquet(file).to_csv('points.csv')")),
    (b"ARROW1\0", "Arrow", Some("pandas.read_feather(file).to_csv('points.csv')")),
    (b"\x89HDF", "HDF5", Some("pandas.read_hdf(file).to_csv('points.csv')")),
    (b"SQLite format 3", "SQLite", Some("sqlite3 -csv -header file 'select * from data'")),
    (b"\xd0\xcf\x11\xe0", "Microsoft Office", None),
    (b"%PDF-", "PDF", None),
    (b"{\\rtf", "RTF", None),
    (b"\x89PNG", "PNG", None),
    (b"\xff\xd8\xff", "JPEG", None),
];

const ARCHIVES: &[(&[u8], &str)] = &[
    (b"\xfd7zXZ", "xz"),
    (b"7z\xbc\xaf", "7z"),
    (b"BZh9", "bzip2"),
    (b"Rar!\x1a", "RAR"),
    (b"\x28\xb5\x2f\xfd", "Zstandard"),
];

pub fn other_format(name: &str, command: Option<&str>) -> Error {
    Error::Format { name: name.into(), command: command.map(Into::into) }
}

pub fn refuse_by_signature(file: &[u8]) -> Result<()> {
    if let Some((_, name, command)) = SIGNATURES.iter().find(|(start, ..)| file.starts_with(start))
    {
        return Err(other_format(name, *command));
    }
    // R packs its own files with gzip.
    if file.starts_with(b"\x1f\x8b") {
        return Err(Error::Archive { name: "gzip".into(), from_r: Some(SAVE_FROM_R.into()) });
    }
    match ARCHIVES.iter().find(|(start, _)| file.starts_with(start)) {
        Some((_, name)) => Err(Error::Archive { name: name.to_string(), from_r: None }),
        None => Ok(()),
    }
}

pub fn refuse_by_content(text: &str) -> Result<()> {
    let text = text.trim_start();
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    if text.starts_with(['{', '[']) && values.all(|value| value.is_ok()) {
        return Err(other_format("JSON", Some("pandas.read_json(file).to_csv('points.csv')")));
    }
    let opens_with =
        |start: &str| text.get(..start.len()).is_some_and(|s| s.eq_ignore_ascii_case(start));
    if opens_with("<?xml") {
        return Err(other_format("XML", None));
    }
    if ["<!doctype html", "<html", "<table"].into_iter().any(opens_with) {
        return Err(other_format("HTML", None));
    }
    if text.contains('\0') { Err(Error::Binary) } else { Ok(()) }
}
