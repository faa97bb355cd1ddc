//! A picture as a list of marks, the first at the bottom.

use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use tiny_skia::Path;

use super::geometry::{Area, Point, xy};
use super::icons::Icon;
use super::lettering::Line;
use super::outline::{Outline, pack};
use super::palette::Colour;

/// One outline, filled or stroked in one colour.
pub(super) struct Mark {
    pub path: Arc<Path>,
    pub origin: Point,
    pub scale: f32,
    pub colour: Colour,
    /// The width of the stroke, or 0 to fill.
    pub stroke: f32,
    /// Marks that share this differ at most in place and colour.
    pub shape: u64,
    /// Marks that share this are the same.
    pub fingerprint: u64,
}

impl Mark {
    /// A box that holds every pixel that it touches.
    pub fn extent(&self) -> Area {
        let bounds = self.path.bounds();
        let corner = self.origin + xy(bounds.left(), bounds.top()) * self.scale;
        Area::new(corner, bounds.width() * self.scale, bounds.height() * self.scale)
            .grown(self.stroke / 2. + 0.5)
    }
}

/// How a line of text is set.
#[derive(Debug, Clone, Copy)]
pub(super) struct Type {
    size: f32,
    colour: Colour,
    /// The share of its width that lies left of its anchor.
    before: f32,
    room: f32,
}

impl Type {
    pub fn left(size: f32, colour: Colour) -> Self {
        Self { size, colour, before: 0., room: f32::INFINITY }
    }

    pub fn centred(size: f32, colour: Colour) -> Self {
        Self { before: 0.5, ..Self::left(size, colour) }
    }

    pub fn right(size: f32, colour: Colour) -> Self {
        Self { before: 1., ..Self::left(size, colour) }
    }

    /// Shrinks a line that is wider than `room`.
    pub fn within(self, room: f32) -> Self {
        Self { room, ..self }
    }
}

/// A picture that is yet to be painted.
pub(super) struct Scene {
    pub width: u32,
    pub height: u32,
    pub ground: Colour,
    pub marks: Vec<Mark>,
}

impl Scene {
    pub fn new(width: u32, height: u32, ground: Colour) -> Self {
        Self { width, height, ground, marks: Vec::new() }
    }

    pub fn fill(&mut self, outline: &Outline, colour: Colour) {
        self.place(outline, xy(0., 0.), 1., colour, 0.);
    }

    pub fn stroke(&mut self, outline: &Outline, width: f32, colour: Colour) {
        self.place(outline, xy(0., 0.), 1., colour, width);
    }

    /// Fills a shape, and gives it a rim of that width outside.
    pub fn rimmed(&mut self, outline: &Outline, colour: Colour, width: f32, rim: Colour) {
        self.stroke(outline, width * 2., rim);
        self.fill(outline, colour);
    }

    pub fn plate(&mut self, area: Area, radius: f32, colour: Colour) {
        self.fill(&Outline::rounded(area, radius), colour);
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.fill(&Outline::disc(centre, radius), colour);
    }

    /// A bar that is filled from the left to `value` out of `most`.
    pub fn gauge(&mut self, area: Area, (value, most): (u8, u8), colour: Colour, empty: Colour) {
        let Area { corner, size } = area;
        self.plate(area, size.y / 2., empty);
        if value > 0 {
            let share = f32::from(value) / f32::from(most.max(value));
            self.plate(Area::new(corner, size.x * share, size.y), size.y / 2., colour);
        }
    }

    pub fn icon(&mut self, icon: Icon, centre: Point, size: f32, colour: Colour) {
        let origin = (centre - xy(size, size) * 0.5).to_nearest(1.);
        self.place(&icon.outline(), origin, size / Icon::SIZE, colour, 0.);
    }

    /// Sets one line with the middle of its capitals level with `anchor`.
    pub fn text(&mut self, text: &str, anchor: Point, style: Type) {
        let line = Line::of(text);
        let size = style.size.min(style.room / line.width);
        let width = line.width * size;
        let origin = anchor + xy(-width * style.before, Line::CAPITALS * size / 2.);
        self.place(&line.outline, origin.to_nearest(1.), size / Line::EM, style.colour, 0.);
    }

    /// An icon and then some words, centred together on `centre`.
    pub fn caption(&mut self, icon: Icon, tint: Colour, text: &str, centre: Point, style: Type) {
        let (side, gap) = (style.size * 1.2, style.size * 0.2);
        let width = (Line::of(text).width * style.size).min(style.room);
        let left = centre - xy((side + gap + width) / 2., 0.);
        self.icon(icon, left + xy(side / 2., 0.), side, tint);
        self.text(text, left + xy(side + gap, 0.), Type { before: 0., ..style });
    }

    /// Text and icons are given a whole pixel as `origin`, so that one stencil serves everywhere.
    fn place(&mut self, outline: &Outline, origin: Point, scale: f32, colour: Colour, stroke: f32) {
        let Some(path) = outline.path.clone() else { return };
        let origin = origin + (outline.corner * scale).to_nearest(1. / 16.);
        let mut hasher = DefaultHasher::new();
        hasher.write_u64(outline.fingerprint);
        hasher.write_u64(pack(scale, stroke));
        let shape = hasher.finish();
        hasher.write_u64(pack(origin.x, origin.y));
        hasher.write(&colour.0);
        let fingerprint = hasher.finish();
        self.marks.push(Mark { path, origin, scale, colour, stroke, shape, fingerprint });
    }
}
