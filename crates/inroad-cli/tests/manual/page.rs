//! A Markdown page, as its code blocks, links and headings.

use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use crate::support::repository;

pub struct Page {
    /// Its path from the root of the repository.
    pub name: String,
    pub blocks: Vec<Block>,
    /// The line and the target of each link and image.
    pub links: Vec<(usize, String)>,
    pub headings: Vec<String>,
}

pub struct Block {
    /// The line of its opening fence.
    pub line: usize,
    /// Whether that fence is of backticks, and stands at the start of its line.
    pub has_plain_fence: bool,
    pub language: String,
    /// The name that follows the language, if the block shows a file.
    pub file: Option<String>,
    pub text: String,
}

/// The pages at the root of the repository, and in `docs`.
pub fn manual() -> Vec<Page> {
    let mut pages = Vec::new();
    for folder in ["", "docs/"] {
        for entry in fs::read_dir(repository().join(folder)).unwrap() {
            let name = format!("{folder}{}", entry.unwrap().file_name().display());
            if name.ends_with(".md") {
                pages.push(Page::read(&name));
            }
        }
    }
    pages.sort_by(|one, other| one.name.cmp(&other.name));
    pages
}

impl Page {
    pub fn read(name: &str) -> Self {
        Self::parse(name, &fs::read_to_string(repository().join(name)).unwrap())
    }

    pub fn parse(name: &str, source: &str) -> Self {
        let (mut blocks, mut links, mut headings) = (Vec::new(), Vec::new(), Vec::new());
        // The text since the latest heading or block began.
        let mut text = String::new();
        let events = Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter();
        for (event, span) in TextMergeWithOffset::new(events) {
            let line = || source[..span.start].matches('\n').count() + 1;
            match event {
                Event::Text(part) | Event::Code(part) => text += &part,
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    links.push((line(), dest_url.into_string()));
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => headings.push(text.clone()),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    blocks.push(Block::begin(source, line(), &kind));
                }
                Event::End(TagEnd::CodeBlock) => blocks.last_mut().unwrap().text.clone_from(&text),
                _ => {}
            }
        }
        Self { name: name.into(), blocks, links, headings }
    }

    /// A message that names a line of this page.
    pub fn fault(&self, line: usize, message: &str) -> String {
        format!("{}:{line}: {message}", self.name)
    }
}

impl Block {
    fn begin(source: &str, line: usize, kind: &CodeBlockKind) -> Self {
        let info = match kind {
            CodeBlockKind::Fenced(info) => info,
            CodeBlockKind::Indented => "",
        };
        let (language, file) = info.split_once(' ').unzip();
        Self {
            line,
            has_plain_fence: source.lines().nth(line - 1) == Some(&format!("```{info}")),
            language: language.unwrap_or(info).into(),
            file: file.map(String::from),
            text: String::new(),
        }
    }

    /// Each line of the text, with its number in the page.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.line + 1..).zip(self.text.lines())
    }

    /// The content of the file that it shows, if that is one of the repository.
    pub fn quoted_file(&self) -> Option<String> {
        fs::read_to_string(repository().join(self.file.as_ref()?)).ok()
    }
}
