//! Pixels to PNG and GIF.

use std::{borrow::Cow, io};

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

/// The palette's last entry lets the frame before show through.
const UNCHANGED: u8 = 255;

/// Rows of red, green, blue and alpha, from the top.
pub struct Pixels {
    pub size: [u32; 2],
    pub rgba: Vec<u8>,
}

impl Pixels {
    pub fn png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&self.rgba)?;
        Ok(bytes)
    }
}

/// An endless GIF of frames that each stay for some hundredths of a second. Each holds only what has changed.
pub fn gif(frames: impl Iterator<Item = (Pixels, u16)>) -> io::Result<Vec<u8>> {
    let mut frames = frames.peekable();
    let size = frames.peek().ok_or_else(|| io::Error::other("the window gave no picture"))?.0.size;
    let [width, height] = size.map(|side| side as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut before = Vec::new();
    for (pixels, delay) in frames {
        if pixels.size != size {
            return Err(io::Error::other("the view changed its size while it was filmed"));
        }
        let (palette, indices) = changes(pixels.rgba.as_chunks().0, before.as_chunks().0);
        let (palette, buffer, transparent) = (Some(palette), Cow::Owned(indices), Some(UNCHANGED));
        let frame = gif::Frame { width, height, delay, palette, buffer, transparent, ..Default::default() };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        before = pixels.rgba;
    }
    encoder.into_inner().map_err(io::Error::other)
}

/// A palette for the pixels that differ from `before`, and each pixel's place in it.
fn changes(pixels: &[[u8; 4]], before: &[[u8; 4]]) -> (Vec<u8>, Vec<u8>) {
    let changed =
        || pixels.iter().enumerate().map(|(index, pixel)| (before.get(index) != Some(pixel)).then_some(pixel));
    let samples: Vec<u8> = changed().flatten().flatten().copied().collect();
    // It learns a palette only from many samples, however few pixels have changed.
    let samples = samples.repeat(120_000 / samples.len().max(1) + 1);
    let colours = NeuQuant::new((samples.len() / 120_000).clamp(1, 30) as i32, UNCHANGED.into(), &samples);
    let mut known = FxHashMap::default();
    let mut index_of = |pixel: &[u8; 4]| *known.entry(*pixel).or_insert_with(|| colours.index_of(pixel) as u8);
    let indices = changed().map(|pixel| pixel.map_or(UNCHANGED, &mut index_of)).collect();
    ([colours.color_map_rgb(), vec![0; 3]].concat(), indices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_plays_back_what_was_filmed_even_when_nothing_moves() {
        let frame = |spot: usize| {
            let pixel = |index: usize| if index / 40 == spot { [240, 100, 20, 255] } else { [19, 24, 32, 255] };
            Pixels { size: [40, 30], rgba: (0..1200).flat_map(pixel).collect() }
        };
        let bytes = gif([3, 7, 7, 20].into_iter().map(|spot| (frame(spot), 5))).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let (mut decoder, mut screen) = (options.read_info(&bytes[..]).unwrap(), vec![0; 4800]);
        for spot in [3, 7, 7, 20] {
            let decoded = decoder.read_next_frame().unwrap().unwrap();
            for (shown, new) in screen.chunks_mut(4).zip(decoded.buffer.chunks(4)).filter(|(_, new)| new[3] > 0) {
                shown.copy_from_slice(new);
            }
            assert!(screen.iter().zip(&frame(spot).rgba).all(|(shown, filmed)| shown.abs_diff(*filmed) <= 2), "{spot}");
        }
    }
}
