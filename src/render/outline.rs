//! Vector outlines: discs, rounded polygons, lines and SVG paths.

use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{Path, PathBuilder, Transform};

use super::geometry::{Point, Rect, xy};

/// The distance from a Bézier quarter circle's ends to its control points, at a radius of 1.
const KAPPA: f32 = 0.552_284_8;

/// A path that is cheap to clone and to compare.
#[derive(Debug, Clone)]
pub(super) struct Outline {
    /// Relative to `corner`, so that equal shapes in different places share one cached mask.
    /// `None` if the outline is empty.
    pub path: Option<Arc<Path>>,
    pub corner: Point,
    /// A hash of `path`, which ignores `corner`.
    pub hash: u64,
}

impl Outline {
    pub fn new(builder: PathBuilder) -> Self {
        let Some(path) = builder.finish() else {
            return Self { path: None, corner: xy(0., 0.), hash: 0 };
        };
        let corner = xy(path.bounds().left().floor(), path.bounds().top().floor());
        let path = path.transform(Transform::from_translate(-corner.x, -corner.y));
        let mut hasher = DefaultHasher::new();
        if let Some(path) = &path {
            hasher.write_usize(path.len());
            for point in path.points() {
                hasher.write_u64(pack_bits(point.x, point.y));
            }
        }
        Self { path: path.map(Arc::new), corner, hash: hasher.finish() }
    }

    /// Its bounding box.
    pub fn bounds(&self) -> Option<Rect> {
        let bounds = self.path.as_ref()?.bounds();
        Some(Rect::new(self.corner, bounds.right(), bounds.bottom()))
    }

    /// From the `d` attribute of an SVG path.
    pub fn svg(data: &str) -> Self {
        let mut path = PathBuilder::new();
        for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
            match segment {
                SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
                SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
                SimplePathSegment::Quadratic { x1, y1, x, y } => {
                    path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32);
                }
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
                }
                SimplePathSegment::ClosePath => path.close(),
            }
        }
        Self::new(path)
    }

    pub fn disc(centre: Point, radius: f32) -> Self {
        let mut path = PathBuilder::with_capacity(10, 17);
        path.push_circle(centre.x, centre.y, radius);
        Self::new(path)
    }

    /// A rectangle with rounded corners.
    pub fn rounded(rect: Rect, radius: f32) -> Self {
        let Rect { corner, size } = rect;
        let corners = [corner, corner + xy(size.x, 0.), corner + size, corner + xy(0., size.y)];
        Self::polygon(&corners, radius.min(size.x / 2.).min(size.y / 2.))
    }

    /// A polygon whose corners are rounded off from `radius` before each.
    pub fn polygon(corners: &[Point], radius: f32) -> Self {
        let mut path = PathBuilder::with_capacity(corners.len() * 2 + 1, corners.len() * 4);
        for (index, &corner) in corners.iter().enumerate() {
            let toward = |step: usize| {
                corner + (corners[(index + step) % corners.len()] - corner).unit() * radius
            };
            let (from, to) = (toward(corners.len() - 1), toward(1));
            move_or_line_to(&mut path, from);
            let (a, b) = (from.lerp(corner, KAPPA), to.lerp(corner, KAPPA));
            path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
        }
        path.close();
        Self::new(path)
    }

    /// A polyline.
    pub fn line(points: &[Point]) -> Self {
        let mut path = PathBuilder::new();
        for &point in points {
            move_or_line_to(&mut path, point);
        }
        Self::new(path)
    }

    /// An arrowhead that points along `heading`, a unit vector.
    pub fn arrowhead(tip: Point, heading: Point, length: f32, width: f32) -> Self {
        let (base, wing) = (tip - heading * length, heading.right() * (width / 2.));
        Self::polygon(&[tip, base + wing, base - wing], 2.)
    }
}

fn move_or_line_to(path: &mut PathBuilder, point: Point) {
    if path.is_empty() {
        path.move_to(point.x, point.y);
    } else {
        path.line_to(point.x, point.y);
    }
}

/// The bits of two floats as one integer, for hashing.
pub(super) fn pack_bits(a: f32, b: f32) -> u64 {
    u64::from(a.to_bits()) << 32 | u64::from(b.to_bits())
}
