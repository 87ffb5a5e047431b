//! How an injected hook talks to the process that started its program.
//!
//! Each message is one file in a shared folder, renamed into place when it is whole, so a program
//! that is killed loses nothing. Both ends come from one build, and the format may change freely.

use std::sync::Arc;

use super::event::{Content, Event, Settings};

/// The variable that names the folder.
pub const FOLDER_VARIABLE: &str = "PTX_CAPTURE_SPOOL";
/// The file in it that holds the [`Config`].
pub const CONFIG_FILE: &str = "config";
/// The ending of a whole message.
pub const READY: &str = "ready";
/// The ending of an empty file that stands for a message that could not be written.
pub const LOST: &str = "lost";

#[derive(Debug, PartialEq, Eq)]
pub struct Config {
    pub settings: Settings,
    /// The path of the CUPTI to use if the program has none loaded. It may be empty.
    pub cupti: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Message {
    /// The process is being watched. This is the path of its executable.
    Attached(Vec<u8>),
    NoCupti,
    Failed(String),
    Event(Event),
}

const PLAIN_CONTENTS: [Content; 6] = [
    Content::MachineCode,
    Content::LtoIr,
    Content::TooLarge,
    Content::NoRoom,
    Content::Unreadable,
    Content::Skipped,
];

/// Splits off the first line.
fn heading(mut bytes: Vec<u8>) -> Option<(String, Vec<u8>)> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    let line = String::from_utf8(bytes.drain(..=end).take(end).collect()).ok()?;
    Some((line, bytes))
}

impl Config {
    pub fn encode(&self) -> Vec<u8> {
        let Settings { max_module_bytes, max_pending_bytes, keep_rejected } = self.settings;
        [
            format!("{max_module_bytes} {max_pending_bytes} {keep_rejected}\n").as_bytes(),
            &self.cupti,
        ]
        .concat()
    }

    #[cfg(any(injected, test))]
    pub fn decode(bytes: Vec<u8>) -> Option<Self> {
        let (line, cupti) = heading(bytes)?;
        let mut words = line.split(' ');
        let settings = Settings {
            max_module_bytes: words.next()?.parse().ok()?,
            max_pending_bytes: words.next()?.parse().ok()?,
            keep_rejected: words.next()?.parse().ok()?,
        };
        Some(Self { settings, cupti })
    }
}

impl Message {
    /// The first line, less its end, and the rest.
    #[cfg(any(injected, test))]
    pub fn encode(&self) -> (String, &[u8]) {
        match self {
            Self::Attached(path) => ("attached".into(), path),
            Self::NoCupti => ("no-cupti".into(), &[]),
            Self::Failed(why) => ("failed".into(), why.as_bytes()),
            Self::Event(Event::Waiting) => ("waiting".into(), &[]),
            Self::Event(Event::Settled) => ("settled".into(), &[]),
            Self::Event(Event::Load { call, status, content }) => {
                let plain = PLAIN_CONTENTS.iter().position(|plain| plain == content);
                let kind = plain.map_or("image".into(), |index| index.to_string());
                (format!("load {call} {status} {kind}"), content.bytes())
            }
        }
    }

    pub fn decode(bytes: Vec<u8>) -> Option<Self> {
        let (line, rest) = heading(bytes)?;
        Some(match line.split(' ').collect::<Vec<_>>()[..] {
            ["attached"] => Self::Attached(rest),
            ["no-cupti"] => Self::NoCupti,
            ["failed"] => Self::Failed(String::from_utf8_lossy(&rest).into_owned()),
            ["waiting"] => Self::Event(Event::Waiting),
            ["settled"] => Self::Event(Event::Settled),
            ["load", call, status, kind] => {
                let content = match kind {
                    "image" => Content::Image(Arc::new(rest)),
                    index => PLAIN_CONTENTS.get(index.parse::<usize>().ok()?)?.clone(),
                };
                let (call, status) = (call.to_owned().into(), status.parse().ok()?);
                Self::Event(Event::Load { call, status, content })
            }
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_agree() {
        let load = |content| Event::Load { call: "cuModuleLoad".into(), status: 222, content };
        let image = Content::Image(Arc::new(b"two\nlines".to_vec()));
        let events = PLAIN_CONTENTS.into_iter().chain([image]).map(load);
        let events = events.chain([Event::Waiting, Event::Settled]).map(Message::Event);
        let others = [
            Message::Attached(b"/a b\n\xff".into()),
            Message::NoCupti,
            Message::Failed("x".into()),
        ];
        for message in events.chain(others) {
            let (line, rest) = message.encode();
            assert_eq!(Message::decode([line.as_bytes(), b"\n", rest].concat()), Some(message));
        }

        let settings = Settings { max_module_bytes: 1, max_pending_bytes: 2, keep_rejected: true };
        let config = Config { settings, cupti: b"/a b\n\xff".into() };
        assert_eq!(Config::decode(config.encode()), Some(config));
    }
}
