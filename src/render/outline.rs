//! The shapes that marks are made of.

use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{Path, PathBuilder, Transform};

use super::geometry::{Area, Point, xy};

/// How far from its ends a Bézier quarter circle has its handles, as a share of the radius.
const HANDLE: f32 = 0.552_284_8;

/// A path that is cheap to clone and to tell from others.
#[derive(Debug, Clone)]
pub(super) struct Outline {
    /// Measured from `corner`, so that like shapes in different places have one path. There is
    /// none if the outline has no extent.
    pub path: Option<Arc<Path>>,
    pub corner: Point,
    /// Of the path alone.
    pub fingerprint: u64,
}

impl Outline {
    pub fn new(builder: PathBuilder) -> Self {
        let path = builder.finish();
        let corner = (path.as_ref().map(Path::bounds))
            .map_or(xy(0., 0.), |bounds| xy(bounds.left().floor(), bounds.top().floor()));
        let path =
            path.and_then(|path| path.transform(Transform::from_translate(-corner.x, -corner.y)));
        let mut hasher = DefaultHasher::new();
        if let Some(path) = &path {
            hasher.write_usize(path.len());
            for point in path.points() {
                hasher.write_u64(pack(point.x, point.y));
            }
        }
        Self { path: path.map(Arc::new), corner, fingerprint: hasher.finish() }
    }

    /// A box that holds it.
    pub fn extent(&self) -> Option<Area> {
        let bounds = self.path.as_ref()?.bounds();
        Some(Area::new(self.corner, bounds.right(), bounds.bottom()))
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

    /// A box with rounded corners.
    pub fn rounded(area: Area, radius: f32) -> Self {
        let Area { corner, size } = area;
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
            reach(&mut path, from);
            let (a, b) = (from.lerp(corner, HANDLE), to.lerp(corner, HANDLE));
            path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
        }
        path.close();
        Self::new(path)
    }

    /// Straight strokes from each point to the next.
    pub fn line(points: &[Point]) -> Self {
        let mut path = PathBuilder::new();
        for &point in points {
            reach(&mut path, point);
        }
        Self::new(path)
    }

    /// A stroke that bends toward `bend`.
    pub fn curve(from: Point, bend: Point, to: Point) -> Self {
        let mut path = PathBuilder::new();
        path.move_to(from.x, from.y);
        path.quad_to(bend.x, bend.y, to.x, to.y);
        Self::new(path)
    }

    /// An arrowhead that points along `heading`, a unit step.
    pub fn arrowhead(tip: Point, heading: Point, length: f32, width: f32) -> Self {
        let (base, wing) = (tip - heading * length, heading.right() * (width / 2.));
        Self::polygon(&[tip, base + wing, base - wing], 2.)
    }
}

fn reach(path: &mut PathBuilder, point: Point) {
    if path.is_empty() {
        path.move_to(point.x, point.y);
    } else {
        path.line_to(point.x, point.y);
    }
}

/// Two numbers as one, to hash.
pub(super) fn pack(a: f32, b: f32) -> u64 {
    u64::from(a.to_bits()) << 32 | u64::from(b.to_bits())
}
