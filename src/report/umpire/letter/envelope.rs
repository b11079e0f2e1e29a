//! A letter as it arrives: pasted, in a text file, or saved from a mail program.

use std::path::{Path, PathBuf};

use mail_parser::{Message, MessageParser, MimeHeaders, PartType};

use crate::report::umpire::files;
use crate::report::{Misreading, TextPlace};

/// The most that a saved mail may hold with its attachments, in megabytes.
const LARGEST_MAIL: u64 = 25;
/// Those of the files in a folder that are taken for letters.
pub const ENDINGS: [&str; 2] = ["txt", "eml"];

const STROKES: [&str; 6] = ["<s>", "<s ", "<strike", "<del>", "<del ", "line-through"];

#[derive(Clone, Debug, Default)]
pub struct Envelope {
    /// None if it was pasted.
    pub path: Option<PathBuf>,
    pub text: String,
    pub subject: String,
    pub attachments: Vec<String>,
    /// What tells this copy from another with the same words.
    pub copy: Option<String>,
    /// By the mail's own date, in seconds since 1970.
    pub sent: Option<i64>,
}

/// A text that has none of the headers that mail programs add is no mail, whatever it begins with.
fn as_mail(bytes: &[u8]) -> Option<Message<'_>> {
    let mail = MessageParser::default().parse(bytes)?;
    let is_mail = mail.message_id().is_some()
        || mail.content_type().is_some()
        || !mail.mime_version().is_empty()
        || mail.received().is_some()
        || (mail.date().is_some() && mail.from().is_some() && bytes.is_ascii());
    is_mail.then_some(mail)
}

fn body(mail: &Message) -> Result<String, Misreading> {
    // Neither its plain text nor a reader of its page would show what has been struck out.
    let mut pages =
        mail.html_bodies().filter(|it| it.is_text_html()).filter_map(|it| it.text_contents());
    if pages.any(|page| STROKES.iter().any(|mark| page.to_lowercase().contains(mark))) {
        return Err(Misreading::StruckOut);
    }
    let mut text = String::new();
    for part in mail.text_bodies() {
        let is_flowed = part.content_type().and_then(|it| it.attribute("format")) == Some("flowed");
        match &part.body {
            // There, a line that ends in a space goes on in the next.
            PartType::Text(plain) if is_flowed => {
                text += &plain.replace("-- \r\n", "--\n").replace(" \r\n", " ")
            }
            PartType::Text(plain) => text += plain,
            PartType::Html(page) => {
                let reader = html2text::config::plain_no_decorate().raw_mode(true);
                let plain = reader.string_from_read(page.as_bytes(), 10_000);
                text += &plain.map_err(|cause| Misreading::Unopened(cause.to_string()))?;
            }
            _ => {}
        }
        text.push('\n');
    }
    Ok(files::with_plain_line_ends(&text))
}

impl Envelope {
    pub fn pasted(text: &str) -> Result<Self, Misreading> {
        Self::of(text.as_bytes())
    }

    fn of(bytes: &[u8]) -> Result<Self, Misreading> {
        let Some(mail) = as_mail(bytes) else {
            if bytes.len() as u64 > files::LARGEST_PAPER << 20 {
                return Err(Misreading::TooLarge(files::LARGEST_PAPER));
            }
            return Ok(Self { text: files::decode(bytes)?, ..Self::default() });
        };
        let sent = mail.date().map(|date| date.to_timestamp());
        let names = mail.attachments().map(|it| it.attachment_name().unwrap_or("an attachment"));
        Ok(Self {
            path: None,
            text: body(&mail)?,
            subject: mail.subject().unwrap_or_default().into(),
            attachments: names.map(Into::into).collect(),
            copy: mail.message_id().map(Into::into).or(sent.map(|it| it.to_string())),
            sent,
        })
    }

    pub fn open(path: &Path) -> Result<Self, Misreading> {
        let envelope = Self::of(&files::bytes(path, LARGEST_MAIL)?)?;
        let saved = path.metadata()?.modified().ok().map(|time| format!("{time:?}"));
        Ok(Self { path: Some(path.into()), copy: envelope.copy.or(saved), ..envelope })
    }

    /// Its file's, without the ending.
    pub fn name(&self) -> String {
        let stem = self.path.as_deref().and_then(Path::file_stem);
        stem.unwrap_or_default().to_string_lossy().into()
    }

    pub fn blame(&self, cause: Misreading) -> Misreading {
        match &self.path {
            Some(path) => cause.in_file(path),
            None => cause,
        }
    }
}

/// The files that a path stands for: itself, or else the letters in its folder or that fit its wildcards,
/// in the order that they were saved.
fn files_at(path: &Path) -> Vec<PathBuf> {
    let is_letter = |path: &PathBuf| {
        path.extension()
            .is_some_and(|it| ENDINGS.iter().any(|ending| it.eq_ignore_ascii_case(ending)))
    };
    let mut found: Vec<_> = match path.read_dir() {
        _ if path.is_file() => return vec![path.into()],
        Ok(entries) => entries.flatten().map(|entry| entry.path()).filter(is_letter).collect(),
        Err(_) => glob::glob(&path.to_string_lossy()).into_iter().flatten().flatten().collect(),
    };
    found.sort_by_cached_key(|path| {
        (path.metadata().and_then(|it| it.modified()).ok(), path.clone())
    });
    found
}

/// Opens every file, or else names every one that cannot be.
pub fn open_all(paths: &[PathBuf]) -> Result<Vec<Envelope>, Misreading> {
    let mut envelopes = Vec::new();
    let mut faults = Vec::new();
    for path in paths {
        let found = files_at(path);
        if found.is_empty() {
            faults.push(Misreading::NoLetters.at(TextPlace::File(path.display().to_string())));
        }
        for file in found {
            match Envelope::open(&file) {
                Ok(envelope) => envelopes.push(envelope),
                Err(cause) => faults.push(cause.in_file(&file)),
            }
        }
    }
    if faults.is_empty() { Ok(envelopes) } else { Err(Misreading::Several(faults)) }
}
