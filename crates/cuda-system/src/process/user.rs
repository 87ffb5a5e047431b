//! A process's owner.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::System;
use crate::deadline::{self, Lane};
use crate::sync::Mutex;

/// How long a name is remembered. A lookup may ask a directory server.
const KEEP: Duration = Duration::from_secs(60);

/// The user that a process runs as.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct User {
    /// The real user id.
    pub uid: u32,
    /// The login name, if the caller's system knows the id.
    pub name: Option<String>,
}

/// The name, or else the id.
impl std::fmt::Display for User {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.name {
            Some(name) => f.pad(name),
            None => self.uid.fmt(f),
        }
    }
}

#[derive(Default)]
pub(crate) struct Users(Mutex<HashMap<u32, (Instant, Option<String>)>>);

impl System {
    pub(super) fn user(&self, uid: u32) -> User {
        let known =
            self.session.users.0.lock().get(&uid).filter(|known| known.0.elapsed() < KEEP).cloned();
        let look_up = move |system: &System| {
            let host = &system.session.driver.host;
            let name = deadline::doing(|| format!("looking up user {uid}"), || host.user_name(uid));
            let mut users = system.session.users.0.lock();
            users.retain(|_, known| known.0.elapsed() < KEEP);
            users.insert(uid, (Instant::now(), name.clone()));
            Ok(name)
        };
        User {
            uid,
            name: known.map_or_else(|| self.aside(Lane::User(uid), look_up).ok()?, |known| known.1),
        }
    }
}
