//! Walks an XML document element by element, knowing the line. It builds no tree, as stored
//! solutions can make up nearly all of a large file.

use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::format::error::{Fault, excerpt};
use crate::format::names;

pub(super) struct Xml<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    text: &'a [u8],
    /// A byte offset and its line, so that no line is counted twice.
    counted: (usize, usize),
    depth: usize,
    /// The text of each `<!-- -->` so far.
    pub comments: Vec<String>,
}

/// A start tag.
pub(super) struct Element<'a> {
    tag: BytesStart<'a>,
    pub line: usize,
    depth: usize,
}

impl<'a> Xml<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        Self { reader, text: text.as_bytes(), counted: (0, 1), depth: 0, comments: Vec::new() }
    }

    /// The next element at the top of the document, if there is one.
    pub fn root(&mut self) -> Result<Option<Element<'a>>, Fault> {
        loop {
            match self.event()? {
                Event::Start(tag) => return Ok(Some(self.element(tag))),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// The next child of `parent`. What is left of the one before is skipped.
    pub fn child(&mut self, parent: &Element) -> Result<Option<Element<'a>>, Fault> {
        while self.depth >= parent.depth {
            if let Event::Start(tag) = self.event()?
                && self.depth == parent.depth + 1
            {
                return Ok(Some(self.element(tag)));
            }
        }
        Ok(None)
    }

    /// The next child of `parent` that is called `name`.
    pub fn named(&mut self, parent: &Element, name: &str) -> Result<Option<Element<'a>>, Fault> {
        loop {
            match self.child(parent)? {
                Some(child) if child.name() != name => {}
                found => return Ok(found),
            }
        }
    }

    /// The text in the element that has just started. An unknown entity comes back as `&`.
    pub fn content(&mut self, element: &Element) -> Result<Vec<u8>, Fault> {
        let mut content = Vec::new();
        while self.depth >= element.depth {
            match self.event()? {
                Event::Text(text) => content.extend_from_slice(&text),
                Event::CData(text) => content.extend_from_slice(&text),
                Event::GeneralRef(entity) => {
                    let escaped = format!("&{};", String::from_utf8_lossy(&entity));
                    content.extend(unescape(&escaped).as_deref().unwrap_or("&").bytes());
                }
                _ => {}
            }
        }
        Ok(content)
    }

    fn element(&mut self, tag: BytesStart<'a>) -> Element<'a> {
        Element { tag, line: self.line(self.reader.buffer_position()), depth: self.depth }
    }

    fn event(&mut self) -> Result<Event<'a>, Fault> {
        let event = self.reader.read_event().map_err(|error| {
            let cause = names::tidy(&error.to_string());
            let line = self.line(self.reader.error_position());
            Fault::at(line, format!("the XML is broken or cut off: {cause}"))
        })?;
        match &event {
            Event::Comment(text) => self.comments.push(String::from_utf8_lossy(text).into()),
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            Event::Eof if self.depth > 0 => {
                let line = self.line(self.text.len() as u64);
                return Err(Fault::at(line, "the file is cut off: it ends before </puzzle>"));
            }
            _ => {}
        }
        Ok(event)
    }

    fn line(&mut self, offset: u64) -> usize {
        let (from, line) = self.counted;
        let to = (offset as usize).clamp(from, self.text.len());
        let line = line + self.text[from..to].iter().filter(|&&byte| byte == b'\n').count();
        self.counted = (to, line);
        line
    }
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        str::from_utf8(self.tag.name().0).unwrap_or_default()
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::at(self.line, cause)
    }

    pub fn has(&self, key: &str) -> bool {
        matches!(self.tag.try_get_attribute(key), Ok(Some(_)))
    }

    /// An attribute's value; empty if it is absent, which BurrTools treats alike.
    pub fn text(&self, key: &str) -> Result<String, Fault> {
        let broken = |_| self.fault(format!("an attribute of <{}> is broken", self.name()));
        let attribute = self.tag.try_get_attribute(key).map_err(broken)?;
        Ok(attribute.map_or_else(String::new, |attribute| {
            let raw = String::from_utf8_lossy(&attribute.value);
            unescape(&raw).as_deref().unwrap_or(&raw).into()
        }))
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>, Fault> {
        match self.text(key)?.trim() {
            "" => Ok(None),
            value => value.parse().map(Some).map_err(|_| {
                let (name, value) = (self.name(), excerpt(value));
                self.fault(format!("<{name}> has {key}={value}, which is no usable number"))
            }),
        }
    }

    pub fn required<T: FromStr>(&self, key: &str) -> Result<T, Fault> {
        let missing = || self.fault(format!("<{}> lacks its attribute {key}", self.name()));
        self.number(key)?.ok_or_else(missing)
    }
}
