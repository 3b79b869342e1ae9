//! Each link within the repository leads to a file and a heading, and the README lists every page.

use std::path::Path;

use crate::assert_no_faults;
use crate::page::{Page, manual};
use crate::support::repository;

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

fn leads_somewhere(page: &Page, target: &str) -> bool {
    let (file, fragment) = target.split_once('#').unwrap_or((target, ""));
    let has_heading = |page: &Page| page.headings.iter().any(|heading| anchor(heading) == fragment);
    if file.is_empty() {
        return has_heading(page);
    }
    let path = Path::new(&page.name).with_file_name(file);
    repository().join(&path).exists()
        && (fragment.is_empty() || has_heading(&Page::read(path.to_str().unwrap())))
}

fn broken_links(page: &Page) -> Vec<String> {
    page.links
        .iter()
        .filter(|(_, target)| !target.contains("://") && !leads_somewhere(page, target))
        .map(|(line, target)| page.fault(*line, &format!("{target} leads nowhere")))
        .collect()
}

#[test]
fn no_link_is_broken() {
    assert_no_faults(broken_links);
}

#[test]
fn a_broken_link_is_caught() {
    let source = "# The `[tool.NAME]` table\n\n[a](#the-toolname-table) [b](rules.md#tools) \
                  [c](../examples)\n\n[d](#tools) [e](rules.md#gravity) ![f](lost.png)";
    assert_eq!(
        broken_links(&Page::parse("docs/new.md", source)),
        ["#tools", "rules.md#gravity", "lost.png"]
            .map(|target| format!("docs/new.md:5: {target} leads nowhere"))
    );
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = Page::read("README.md");
    for page in manual().iter().filter(|page| page.name.starts_with("docs/")) {
        let is_linked = readme.links.iter().any(|(_, target)| *target == page.name);
        assert!(is_linked, "README.md has no link to {}", page.name);
    }
}
