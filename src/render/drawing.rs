//! A display list: a picture as vector shapes, in the order that they are painted.

use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use tiny_skia::Path;

use super::font::ShapedText;
use super::geometry::{Point, Rect, xy};
use super::icons::Icon;
use super::outline::{Outline, pack_bits};
use super::palette::Colour;

/// One outline, filled or stroked in one colour.
pub(super) struct Shape {
    pub path: Arc<Path>,
    pub origin: Point,
    pub scale: f32,
    pub colour: Colour,
    /// The width of the stroke, or 0 to fill.
    pub stroke: f32,
    /// Shapes with the same `mask_hash` differ at most in position and colour.
    pub mask_hash: u64,
    /// Shapes with the same `hash` are identical.
    pub hash: u64,
    /// What it says, if it is text.
    #[cfg(test)]
    pub text: Option<String>,
}

impl Shape {
    /// A bounding box of every pixel that it touches.
    pub fn bounds(&self) -> Rect {
        let bounds = self.path.bounds();
        let corner = self.origin + xy(bounds.left(), bounds.top()) * self.scale;
        Rect::new(corner, bounds.width() * self.scale, bounds.height() * self.scale)
            .grown(self.stroke / 2. + 0.5)
    }
}

/// The size, colour and alignment of a line of text.
#[derive(Debug, Clone, Copy)]
pub(super) struct TextStyle {
    size: f32,
    colour: Colour,
    /// The fraction of its width that lies left of its anchor.
    align: f32,
    max_width: f32,
}

impl TextStyle {
    pub fn left(size: f32, colour: Colour) -> Self {
        Self { size, colour, align: 0., max_width: f32::INFINITY }
    }

    pub fn centred(size: f32, colour: Colour) -> Self {
        Self { align: 0.5, ..Self::left(size, colour) }
    }

    pub fn right(size: f32, colour: Colour) -> Self {
        Self { align: 1., ..Self::left(size, colour) }
    }

    /// Shrinks a line that is wider than `max_width`.
    pub fn within(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }
}

/// A picture that is laid out but not painted.
pub(super) struct Drawing {
    pub width: u32,
    pub height: u32,
    pub background: Colour,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    pub fn new(width: u32, height: u32, background: Colour) -> Self {
        Self { width, height, background, shapes: Vec::new() }
    }

    pub fn fill(&mut self, outline: &Outline, colour: Colour) {
        self.place(outline, xy(0., 0.), 1., colour, 0.);
    }

    pub fn stroke(&mut self, outline: &Outline, width: f32, colour: Colour) {
        self.place(outline, xy(0., 0.), 1., colour, width);
    }

    /// Fills a shape, and gives it a border of that width on the outside.
    pub fn fill_with_border(
        &mut self,
        outline: &Outline,
        colour: Colour,
        width: f32,
        border: Colour,
    ) {
        self.stroke(outline, width * 2., border);
        self.fill(outline, colour);
    }

    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, colour: Colour) {
        self.fill(&Outline::rounded(rect, radius), colour);
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.fill(&Outline::disc(centre, radius), colour);
    }

    pub fn icon(&mut self, icon: Icon, centre: Point, size: f32, colour: Colour) {
        let origin = (centre - xy(size, size) * 0.5).to_nearest(1.);
        self.place(&icon.outline(), origin, size / Icon::SIZE, colour, 0.);
    }

    /// Draws one line of text, with its capitals centred vertically on `anchor`.
    pub fn text(&mut self, text: &str, anchor: Point, style: TextStyle) {
        let line = ShapedText::of(text);
        let size = style.size.min(style.max_width / line.width);
        let width = line.width * size;
        let origin = anchor + xy(-width * style.align, ShapedText::CAP_HEIGHT * size / 2.);
        self.place(&line.outline, origin.to_nearest(1.), size / ShapedText::EM, style.colour, 0.);
        #[cfg(test)]
        if let Some(shape) = self.shapes.last_mut() {
            shape.text = Some(text.to_owned());
        }
    }

    /// An icon and then some words, centred together on `centre`.
    pub fn icon_and_text(
        &mut self,
        icon: Icon,
        tint: Colour,
        text: &str,
        centre: Point,
        style: TextStyle,
    ) {
        let (side, gap) = (style.size * 1.2, style.size * 0.2);
        let width = (ShapedText::of(text).width * style.size).min(style.max_width);
        let left = centre - xy((side + gap + width) / 2., 0.);
        self.icon(icon, left + xy(side / 2., 0.), side, tint);
        self.text(text, left + xy(side + gap, 0.), TextStyle { align: 0., ..style });
    }

    /// Text and icons snap `origin` to a whole pixel, so that they need one mask wherever they are.
    fn place(&mut self, outline: &Outline, origin: Point, scale: f32, colour: Colour, stroke: f32) {
        let Some(path) = outline.path.clone() else { return };
        let origin = origin + (outline.corner * scale).to_nearest(1. / 16.);
        let mut hasher = DefaultHasher::new();
        hasher.write_u64(outline.hash);
        hasher.write_u64(pack_bits(scale, stroke));
        let mask_hash = hasher.finish();
        hasher.write_u64(pack_bits(origin.x, origin.y));
        hasher.write(&colour.0);
        let hash = hasher.finish();
        self.shapes.push(Shape {
            path,
            origin,
            scale,
            colour,
            stroke,
            mask_hash,
            hash,
            #[cfg(test)]
            text: None,
        });
    }
}
