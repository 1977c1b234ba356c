//! Prints a tree as a person would type it: what fits on a line stays on one.

use super::comments::{Notes, Slot};
use super::syntax::{Form, Node, Tree};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

pub(super) fn lay_out(tree: &Tree, notes: &Notes) -> String {
    let mut page = Page { text: String::new(), line_start: 0, notes };
    for comment in notes.at(tree.root(), Slot::Above) {
        page.text += comment;
        page.new_line(0);
    }
    page.value(tree.root(), 0);
    page.comment_lines(tree.root(), Slot::Below, 0);
    page.text + "\n"
}

struct Page<'a> {
    text: String,
    line_start: usize,
    notes: &'a Notes<'a>,
}

fn brackets(node: Node) -> (char, char) {
    if node.form() == Form::List { ('[', ']') } else { ('(', ')') }
}

/// A number, a point, or a time and a point: things that read well several to a line.
fn is_small(node: Node) -> bool {
    !node.text().contains(|c: char| c.is_ascii_alphabetic())
}

/// The value on one line, with a space after each `,` and `:`.
fn one_line(node: Node) -> String {
    if !node.has_brackets() {
        return node.text().to_owned();
    }
    let item = |item: Node| item.key().map_or_else(|| one_line(item), |key| format!("{key}: {}", one_line(item)));
    let (opening, closing) = brackets(node);
    format!("{}{opening}{}{closing}", node.name(), node.children().map(item).collect::<Vec<_>>().join(", "))
}

impl Page<'_> {
    fn new_line(&mut self, depth: usize) {
        self.text.push('\n');
        self.line_start = self.text.len();
        self.text += &INDENT.repeat(depth);
    }

    fn comment_lines(&mut self, node: Node, slot: Slot, depth: usize) {
        for comment in self.notes.at(node, slot) {
            self.new_line(depth);
            self.text += comment;
        }
    }

    fn comments_in_line(&mut self, node: Node, slot: Slot) {
        for comment in self.notes.at(node, slot) {
            self.text.push(' ');
            self.text += comment;
        }
    }

    fn fits(&self, node: Node) -> bool {
        let room = WIDTH.saturating_sub(self.text.len() - self.line_start + 2);
        node.text().len() <= room && one_line(node).len() <= room && !self.notes.any_inside(node)
    }

    fn value(&mut self, node: Node, depth: usize) {
        let section = depth == 0 || (depth == 1 && matches!(node.key(), Some("physics" | "scene")));
        let several_parts = node.form() == Form::List && node.children().nth(1).is_some_and(|item| !is_small(item));
        if !node.has_brackets() || (!section && !several_parts && self.fits(node)) {
            self.text += &one_line(node);
            return;
        }
        let (opening, closing) = brackets(node);
        self.text += node.name();
        self.text.push(opening);
        match node.wrapped() {
            Some(inner) => self.value(inner, depth),
            None => self.items(node, depth),
        }
        self.text.push(closing);
    }

    fn items(&mut self, node: Node, depth: usize) {
        self.comments_in_line(node, Slot::Opening);
        let mut line_is_open = false;
        for item in node.children() {
            let uncommented = [Slot::Above, Slot::Beside].iter().all(|&slot| self.notes.at(item, slot).is_empty());
            let packs = node.form() == Form::List && is_small(item) && uncommented;
            if packs && line_is_open && self.fits(item) {
                self.text.push(' ');
            } else {
                self.comment_lines(item, Slot::Above, depth + 1);
                self.new_line(depth + 1);
            }
            if let Some(key) = item.key() {
                self.text += key;
                self.text += ": ";
            }
            self.value(item, depth + 1);
            self.text.push(',');
            self.comments_in_line(item, Slot::Beside);
            line_is_open = packs;
        }
        self.comment_lines(node, Slot::Closing, depth + 1);
        self.new_line(depth);
    }
}
