//! Decoding a PNG of bounded size.

use std::io::{BufRead, Seek};

use image::{DynamicImage, ImageFormat, ImageReader};

/// The longest side of a picture that is read.
pub const MAX_SIDE: u32 = 8192;

/// An error is the cause, with no file name.
pub fn decode_png(mut source: impl BufRead + Seek) -> Result<DynamicImage, String> {
    size_of_png(&mut source)?;
    source.rewind().map_err(|error| error.to_string())?;
    ImageReader::with_format(source, ImageFormat::Png).decode().map_err(|error| error.to_string())
}

/// The width and the height, from the header alone.
pub fn size_of_png(mut source: impl BufRead + Seek) -> Result<(u32, u32), String> {
    match source.fill_buf().map(image::guess_format).map_err(|error| error.to_string())? {
        Ok(ImageFormat::Png) => {}
        Ok(other) => {
            return Err(format!(
                "it is in the {} format. Save it as a PNG first.",
                format!("{other:?}").to_uppercase()
            ));
        }
        Err(_) => return Err("it is not a PNG. Save it as a PNG first.".to_owned()),
    }
    let size = ImageReader::with_format(source, ImageFormat::Png).into_dimensions();
    let (width, height) = size.map_err(|error| error.to_string())?;
    if width.max(height) > MAX_SIDE {
        return Err(format!("it is {width} × {height} px, and a side may be at most {MAX_SIDE} px."));
    }
    Ok((width, height))
}
