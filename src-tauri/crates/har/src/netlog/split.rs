//! Cuts a NetLog into its constants and its events, in whatever pieces it comes. A log that is still being written,
//! or was cut off, has no closing brackets, and loses only its last event.

use memchr::memchr2;

/// The constants come to 100 KB, and an event with raw bytes to less.
const LARGEST_ITEM: usize = 4 << 20;
const LONGEST_KEY: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Constants,
    Event,
}

#[derive(Default)]
pub struct Splitter {
    depth: u64,
    is_in_string: bool,
    is_escaped: bool,
    /// The last string of the outermost object.
    key: Vec<u8>,
    /// The one that is under way, with its depth.
    item: Option<(Item, u64)>,
    /// What earlier pieces had of it.
    held: Vec<u8>,
}

impl Splitter {
    pub fn feed(&mut self, bytes: &[u8], mut take: impl FnMut(Item, &[u8])) {
        let (mut at, mut start) = (0, 0);
        while let Some(&byte) = bytes.get(at) {
            if self.is_in_string {
                at += self.pass_string(&bytes[at..]);
                continue;
            }
            match byte {
                b'"' => {
                    self.is_in_string = true;
                    if self.depth == 1 {
                        self.key.clear();
                    }
                }
                b'{' | b'[' => {
                    self.depth += 1;
                    match self.depth {
                        2 if self.key == b"constants" => {
                            (self.item, start) = (Some((Item::Constants, 2)), at)
                        }
                        3 if self.key == b"events" => (self.item, start) = (Some((Item::Event, 3)), at),
                        _ => {}
                    }
                }
                b'}' | b']' => {
                    let depth = self.depth;
                    if let Some((item, _)) = self.item.take_if(|(_, began_at)| *began_at == depth) {
                        if self.held.is_empty() {
                            take(item, &bytes[start..=at]);
                        } else {
                            self.held.extend(&bytes[start..=at]);
                            take(item, &std::mem::take(&mut self.held));
                        }
                    }
                    self.depth = depth.saturating_sub(1);
                }
                _ => {}
            }
            at += 1;
        }
        if self.item.is_some() {
            self.held.extend(&bytes[start..]);
        }
        if self.held.len() > LARGEST_ITEM {
            (self.item, self.held) = (None, Vec::new());
        }
    }

    /// Gives how many of these bytes it has passed.
    fn pass_string(&mut self, bytes: &[u8]) -> usize {
        if std::mem::take(&mut self.is_escaped) {
            return 1;
        }
        let stop = memchr2(b'"', b'\\', bytes);
        if self.depth == 1 {
            self.key.extend(bytes[..stop.unwrap_or(bytes.len())].iter().take(LONGEST_KEY - self.key.len()));
        }
        let Some(stop) = stop else { return bytes.len() };
        self.is_escaped = bytes[stop] == b'\\';
        self.is_in_string = self.is_escaped;
        stop + 1
    }
}
