//! Restates Tiled's XML as its JSON, so that one set of types reads both.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Number, Value, json};

type Fields = Map<String, Value>;

const MAX_DEPTH: usize = 64;
/// The attributes that are read as numbers. All others are text.
const NUMBERS: [&str; 18] = [
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "opacity",
    "rotation",
    "gid",
    "firstgid",
    "id",
    "columns",
    "margin",
    "spacing",
];

pub fn to_json(text: &str) -> Result<Value, String> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read_root(&mut reader).map_err(|cause| {
        let before = text.bytes().take(reader.buffer_position() as usize);
        format!("{cause}, on line {}", 1 + before.filter(|&byte| byte == b'\n').count())
    })
}

fn read_root(reader: &mut Reader<&[u8]>) -> Result<Value, String> {
    // The elements that have been opened and not yet closed.
    let mut open: Vec<(String, Fields)> = Vec::new();
    loop {
        match reader.read_event().map_err(|error| error.to_string())? {
            Event::Start(_) if open.len() == MAX_DEPTH => return Err(format!("it nests over {MAX_DEPTH} deep")),
            Event::Start(start) => {
                open.push((String::from_utf8_lossy(start.name().0).into_owned(), attributes(&start)?))
            }
            Event::Text(text) => add_text(&mut open, &text),
            Event::CData(text) => add_text(&mut open, &text),
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some((name, fields)), Some((parent, into))) => attach(&name, fields, parent, into)?,
                (root, _) => return Ok(root.unwrap_or_default().1.into()),
            },
            Event::Eof => return Err("it ends too soon".into()),
            _ => {}
        }
    }
}

fn number(text: &str) -> Option<Number> {
    text.trim().parse::<u64>().map(Number::from).ok().or_else(|| Number::from_f64(text.trim().parse().ok()?))
}

fn attributes(start: &BytesStart) -> Result<Fields, String> {
    let mut fields = Fields::new();
    for attribute in start.attributes() {
        let attribute = attribute.map_err(|error| error.to_string())?;
        let key = String::from_utf8_lossy(attribute.key.0).into_owned();
        let text = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| error.to_string())?;
        let value = match key.as_str() {
            "visible" => (text != "0").into(),
            key if NUMBERS.contains(&key) => {
                number(&text).ok_or_else(|| format!("`{key}` is {text:?}, not a number"))?.into()
            }
            _ => text.into(),
        };
        fields.insert(key, value);
    }
    Ok(fields)
}

fn add_text(open: &mut [(String, Fields)], text: &[u8]) {
    if let Some((name, fields)) = open.last_mut()
        && matches!(name.as_str(), "data" | "chunk")
        && !text.trim_ascii().is_empty()
        && let Value::String(data) = fields.entry("data").or_insert("".into())
    {
        *data += &String::from_utf8_lossy(text);
    }
}

/// Gives a finished element to its parent, under the key that JSON has for it.
fn attach(name: &str, mut fields: Fields, parent: &str, into: &mut Fields) -> Result<(), String> {
    let mut push = |key: &str, item: Value| {
        if let Value::Array(list) = into.entry(key).or_insert(json!([])) {
            list.push(item);
        }
    };
    match (parent, name) {
        ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => push("layers", fields.into()),
        ("map", "tileset") => push("tilesets", fields.into()),
        ("tileset", "tile") => push("tiles", fields.into()),
        ("objectgroup", "object") => push("objects", fields.into()),
        ("data", "chunk") => push("chunks", fields.into()),
        ("data" | "chunk", "tile") => push("data", fields.remove("gid").unwrap_or(0.into())),
        ("layer", "data") => into.append(&mut fields),
        (_, "image") => {
            let keys = [
                ("source", "image"),
                ("width", "imagewidth"),
                ("height", "imageheight"),
                ("trans", "transparentcolor"),
            ];
            into.extend(keys.into_iter().filter_map(|(from, to)| Some((to.to_owned(), fields.remove(from)?))));
        }
        ("object", "ellipse" | "capsule" | "point" | "text") => drop(into.insert(name.into(), true.into())),
        ("object", "polygon" | "polyline") => {
            let point = |pair: &str| {
                let numbers = pair.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
                numbers.map(|(x, y)| json!({ "x": x, "y": y })).ok_or_else(|| format!("{pair:?} is not a point"))
            };
            let points = fields.get("points").and_then(Value::as_str).unwrap_or_default().split_whitespace();
            into.insert(name.into(), points.map(point).collect::<Result<_, _>>()?);
        }
        ("template", "tileset" | "object") | ("tile", "objectgroup") | ("tileset", "tileoffset") => {
            into.insert(name.into(), fields.into());
        }
        _ => {}
    }
    Ok(())
}
