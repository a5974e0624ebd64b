//! A picture in a file is a stranger's. Only a small JPEG gets as far as the window's decoder.

use base64::prelude::{BASE64_STANDARD, Engine};
use burstscope_model::{LONGEST_PICTURE_EDGE, MOST_PICTURES, Picture};

/// In Base64. Noise of the largest size that we write stays below this.
const LONGEST: usize = 400_000;

pub fn are_sound(pictures: &[Picture]) -> bool {
    pictures.len() <= MOST_PICTURES && pictures.iter().all(is_sound)
}

/// A few bytes can state a size that takes gigabytes to draw.
fn is_sound(picture: &Picture) -> bool {
    let is_small = |jpeg: Vec<u8>| {
        let mut decoder = jpeg_decoder::Decoder::new(&jpeg[..]);
        let info = decoder.read_info().ok().and_then(|()| decoder.info());
        info.is_some_and(|info| info.width.max(info.height) <= LONGEST_PICTURE_EDGE)
    };
    picture.jpeg.len() <= LONGEST && BASE64_STANDARD.decode(&picture.jpeg).is_ok_and(is_small)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{parse, read, read_with_pictures, to_json};
    use burstscope_model::{FailureKind, Load, Millis};

    /// The head of a grey JPEG.
    fn jpeg(edge: u16) -> String {
        let [high, low] = edge.to_be_bytes();
        BASE64_STANDARD.encode([0xff, 0xd8, 0xff, 0xc0, 0, 11, 8, high, low, high, low, 1, 1, 0x11, 0])
    }

    #[test]
    fn pictures_are_read_only_on_request_and_only_if_they_are_few_small_jpegs() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("report");
        let count = |jpegs: Vec<String>| {
            let mut report = parse(include_bytes!("../../../../tests/released/format-1.burstscope")).unwrap();
            let pictures = jpegs.into_iter().map(|jpeg| Picture { at_ms: Millis::ZERO, jpeg }).collect();
            report.sides[0].load = Some(Load { pictures, ..Load::default() });
            std::fs::write(&path, to_json(&report)).unwrap();
            assert_eq!(read(&path).unwrap().take_pictures()[0], []);
            read_with_pictures(&path).map(|mut report| report.take_pictures()[0].len()).map_err(|it| it.code)
        };
        assert_eq!(count(vec![jpeg(480); 5]), Ok(5));
        let svg = BASE64_STANDARD.encode("<svg onload='alert(1)'/>");
        let long = jpeg(8) + &"A".repeat(LONGEST);
        for bad in
            [vec![jpeg(8); 6], vec![jpeg(60_000)], vec![svg], vec![long], vec![jpeg(8) + "\" onerror=\""]]
        {
            assert_eq!(count(bad), Err(FailureKind::ReportDamaged));
        }
    }
}
