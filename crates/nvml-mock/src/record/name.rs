//! Cuts what is private out of a process's name.

use std::ops::Range;

/// The name up to its first later word that is a flag, a setting or a URL. Some programs, Chrome
/// among them, put their whole command line in their name.
pub(super) fn without_arguments(name: &[u8]) -> &[u8] {
    let mut end = 0;
    for (number, place) in words(name).enumerate() {
        let word = &name[place.clone()];
        let is_flag = matches!(word, [b'-', _, ..]);
        let is_url = word.windows(3).any(|marks| marks == b"://");
        if number > 0 && (is_flag || is_url || word.contains(&b'=')) {
            return &name[..end];
        }
        end = place.end;
    }
    name
}

/// The program's file name, in a made-up folder if it had one. On Linux, what follows a space is
/// a title or arguments that the program put there. Wine's and WSL's programs have Windows paths
/// on any host.
pub(super) fn without_folders(name: &[u8], is_windows: bool) -> Vec<u8> {
    let end = match is_windows {
        true => without_arguments(name).len(),
        false => words(name).next().map_or(0, |word| word.end),
    };
    let (program, rest) = name.split_at(end);
    let last = program.iter().rposition(is_separator);
    // The space may be in a folder's name, such as a person's: then nothing is surely the program's.
    let path_goes_on = rest.iter().position(is_separator).is_some_and(|at| {
        let starts_a_word = words(rest).any(|word| word.start == at);
        !(rest[..at].ends_with(b"=") || (starts_a_word && last.is_none()))
    });
    let folder: &[u8] = match name.iter().find(|byte| is_separator(byte)) {
        Some(b'\\') => br"C:\folder\",
        _ => b"/folder/",
    };
    match last {
        _ if path_goes_on => [folder, b"program"].concat(),
        Some(last) => [folder, &program[last + 1..]].concat(),
        None => program.to_vec(),
    }
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

/// Where the words are. Any space or control character parts them.
fn words(name: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (mut gaps, mut offset) = (Vec::new(), 0);
    for chunk in name.utf8_chunks() {
        let found = chunk.valid().match_indices(|c: char| c.is_whitespace() || c.is_control());
        gaps.extend(found.map(|(at, gap)| offset + at..offset + at + gap.len()));
        offset += chunk.valid().len() + chunk.invalid().len();
    }
    gaps.push(offset..offset);
    let before =
        |start: &mut usize, gap: Range<usize>| Some(std::mem::replace(start, gap.end)..gap.start);
    gaps.into_iter().scan(0, before).filter(|word| !word.is_empty())
}
