//! Grids in PNG and PNM images.

use png::{BitDepth, ColorType};
use wallfall::grid::Point;

use super::{SMALL, picture, read};

fn png(size: (u32, u32), colour: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.1, size.0);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().unwrap();
    match samples {
        [] => writer.write_chunk(png::chunk::IDAT, &[]).unwrap(),
        _ => writer.write_image_data(samples).unwrap(),
    }
    drop(writer);
    file
}

fn small(colour: ColorType, depth: BitDepth, free: &[u8], wall: &[u8]) -> Vec<u8> {
    png((2, 3), colour, depth, &[free, free, wall, wall, free, free].concat())
}

#[test]
fn the_dark_tone_is_a_wall() {
    for file in [
        small(ColorType::Grayscale, BitDepth::Eight, &[90], &[30]),
        small(ColorType::Grayscale, BitDepth::Sixteen, &[9, 1], &[9, 0]),
        small(ColorType::Rgb, BitDepth::Eight, &[255, 255, 0], &[0, 0, 255]),
        small(ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 0], &[0, 0, 0, 255]),
        png((2, 3), ColorType::Grayscale, BitDepth::One, &[0b1100_0000, 0b0110_0000]),
        b"P1\n# a comment\n3 2\n001\n1 0 0\n".to_vec(),
        b"P2 3 2 999 700 700 3 3 700 700".to_vec(),
        b"P3 3 2 1 1 1 1 1 1 1 1 0 0 1 0 0 1 1 1 1 1 1".to_vec(),
        b"P4\n3 2\n\x20\x80".to_vec(),
        b"P5\n3 2\n255\n\x20\x20\x0a\x0a\x20\x20".to_vec(),
    ] {
        assert_eq!(picture("", &file), SMALL, "{file:?}");
    }
    assert_eq!([picture("", "P1 1 1 0"), picture("", "P2 1 1 9 1")], [".", "#"]);
}

#[test]
fn netpbm_may_have_comments_trailing_text_and_several_images() {
    for file in [
        &b"P5 3 2 255#note\n\n\xff\xff\0\0\xff\xff"[..],
        b"P5 3 2 255#note\n\xff\xff\0\0\xff\xff",
        b"P1 3 2 001 100 drawn by hand",
    ] {
        assert_eq!(picture("", file), SMALL, "{file:?}");
    }
    let two = "P1 2 1 0 1\nP2 1 2 9 0 9\n";
    assert_eq!(super::read_all("many", two.as_bytes()), [".#", "#/."]);
    assert!(picture("", two).contains("more than one"));
}

#[test]
fn depth_and_transparency_are_named_as_causes() {
    let wide = small(ColorType::Grayscale, BitDepth::Sixteen, &[255, 255], &[9, 0]);
    assert!(super::notes("wall=0..127", wide).contains("the dark half is 0..32767"));
    let clear = small(ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 0], &[255, 255]);
    assert!(picture("", clear).contains("transparency"));
}

#[test]
fn tones_and_colours_can_be_named() {
    let tones = "P2 3 2 255 255 255 0 205 255 255";
    assert_eq!(picture("open=255", tones), SMALL);
    assert!(picture("", tones).contains("more than two tones (255, 0, 205)"));
    let faded = small(ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 0], &[55, 51]);
    assert_eq!(picture("wall=215", faded), SMALL);
    let painted = read("start=#ff0000", "P3 3 1 255 255 255 255 255 0 0 0 0 0").unwrap();
    assert_eq!((painted.grid.to_string(), painted.starts), ("..#".into(), vec![Point::new(0, 1)]));
}

#[test]
fn a_range_names_the_tones_of_an_anti_aliased_image() {
    let greys = "P2 6 1 255 0 5 127 128 200 255";
    assert_eq!(picture("wall=0..127", greys), "###...");
    assert_eq!(picture("open=128..255 open=5", greys), "#.#...");
    assert_eq!(picture("wall=0..127 start=5", greys), "#.#...");
    assert_eq!(picture("wall=0..127", "P3 3 1 255 9 12 10 255 0 0 250 251 255"), "#..");
    assert_eq!(picture("wall=0..499", "P3 2 1 999 0 400 0 0 600 0"), "#.");
    assert!(picture("wall=0..x", greys).contains("0..x"));
    assert!(picture("goal=#008000", greys).contains("#008000"));
}

#[test]
fn the_size_is_checked_before_decoding_and_damage_is_refused() {
    let whole = small(ColorType::Grayscale, BitDepth::Eight, &[255], &[0]);
    for (file, cause) in [
        (png((99_999, 99_999), ColorType::Grayscale, BitDepth::One, &[]), "too large"),
        (png((30_000, 30_000), ColorType::Rgba, BitDepth::Eight, &[]), "an image is read whole"),
        (b"P5 99999 99999 255 ".to_vec(), "too large"),
        (whole[..whole.len() - 20].to_vec(), "damaged"),
        (b"P5 3 2 255 12345".to_vec(), "as many pixels"),
        (b"P1 1 1 0 1".to_vec(), "nothing after the image"),
        (b"P2 1 1 9 10".to_vec(), "a smaller number"),
    ] {
        let message = picture("", file);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn netpbm_headers_and_samples() {
    for (flags, file, expected) in [
        ("", &b"P6 2 1 255 \xff\xff\0\0\0\xff"[..], ".#"),
        ("", b"P5 2 1 999 \x02\0\0\xff", ".#"),
        ("", b"P1 #1\n2#\n1 01", ".#"),
        ("", b"P2 1 1 2 1", "."),
        ("wall=9", b"P3 2 1 255 0 0 0 9 9 9", ".#"),
        ("wall=#ff5500", b"P3 2 1 3 0 0 0 3 1 0", ".#"),
        ("wall=#0a0a0a", b"P2 2 1 255 0 10", ".#"),
        ("wall=#0a0a0b", b"P3 2 1 255 10 10 10 10 10 11", ".#"),
        ("", b"P4\r3 2\r\x80\x20", "#..\n..#"),
    ] {
        assert_eq!(picture(flags, file), expected, "{file:?}");
    }
    assert!(picture("", b"P4\r\n3 2\r\n\x80\x20").contains("with LF, not CRLF"));
    let greys = |count| {
        format!("P2 {count} 1 99 {}", (0..count).map(|grey| format!("{grey} ")).collect::<String>())
    };
    assert!(
        picture("", greys(8)).contains("6, 7)") && picture("", greys(30)).contains("6, 7, ...)")
    );
}
