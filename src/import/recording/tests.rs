use std::path::Path;

use super::{Doubt, Reading, Table};
use crate::math::Vec2;
use crate::scene::{Preset, Recording};

/// A pendulum that is let go from (300, 40).
fn preset() -> Preset {
    Preset::from_ron(
        "(scene: (ropes: [(path: [(0, 0), (300, 40)])], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]))",
    )
    .unwrap()
}

fn read_as(text: impl AsRef<[u8]>, mut reading: Reading) -> Result<Recording, Doubt> {
    let table = Table::open(Path::new("swing.csv"), &|_| Ok(text.as_ref().to_vec()));
    table.map_err(|error| Doubt::Fault(error.cause))?.recording(&mut reading, &preset())
}

fn read(text: impl AsRef<[u8]>) -> Result<Recording, Doubt> {
    read_as(text, Reading::default())
}

const PLAIN: &str = "time,x,y\n0,300,40\n0.25,294.5,70.25\n0.5,260,155\n0.75,-1250.5,265\n";

#[test]
fn a_file_as_people_save_it_reads_as_the_plain_one() {
    let points = [(0.0, 300.0, 40.0), (0.25, 294.5, 70.25), (0.5, 260.0, 155.0), (0.75, -1250.5, 265.0)];
    let wanted = Recording::new("swing", points.map(|(time, x, y)| (time, Vec2::new(x, y))));
    let german = PLAIN.replace(',', ";").replace('.', ",");
    for text in [
        PLAIN.to_owned(),
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n")),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace(',', "\t"),
        PLAIN.replace(',', " | "),
        format!("# {}", PLAIN.replace(',', "   ")),
        PLAIN.replace('\n', ",,\n,,\n"),
        format!("sep=;\n{german}"),
        german.replace("-1250", "−1.250"),
        german.replace("time;x;y\n", ""),
        german.replace(';', "\t"),
        PLAIN.replace("-1250.5", "\"-1,250.5\""),
        format!("Swing 3, take 2\nExported 2024, 5, 17\n\n{PLAIN}Mean,12,130\n"),
        PLAIN.replace("time,x,y", "mass A\nt,pos.x,PosY"),
        PLAIN.replace("time,x,y", "Time (s),X [px],y_px"),
        PLAIN.replace("\n0.5,", "\n0.3,,\n0.4,NaN,#N/A\n# paused\ntime,x,y\n0.5,"),
        PLAIN.replace("\n0", "\n00:00:00"),
        PLAIN.replace("\n0", "\n1700000000"),
        "y,vx,frame,x,time\n265,1,3,-1250.5,0.75\n155,1,2,260,0.5\n70.25,1,1,294.5,0.25\n40,1,0,300,0".into(),
        "timeMs,x,y\n0,300,40\n250,294.5,70.25\n500,260,155\n750,-1250.5,265".into(),
        "t,x,y\nms,m,m\n0,3,0.4\n250,2.945,0.7025\n500,2.6,1.55\n750,-12.505,2.65".into(),
        "time,x,y\n0,300,-40\n0.25,294.5,-70.25\n0.5,260,-155\n0.75,-1250.5,-265".into(),
        "time,rope,node,x,y\n0,0,0,0,0\n0,0,1,300,40\n0.25,0,1,294.5,70.25\n0.5,0,1,260,155\n0.75,0,1,-1250.5,265"
            .into(),
    ] {
        assert_eq!(read(&text).as_ref(), Ok(&wanted), "{text}");
    }
    let utf_16 = Vec::from_iter("\u{feff}".encode_utf16().chain(PLAIN.encode_utf16()).flat_map(u16::to_le_bytes));
    assert_eq!(read(utf_16), Ok(wanted));
}

#[test]
fn what_is_ambiguous_is_asked_and_can_be_answered() {
    let none = Reading::default();
    let counted = "0,300,40\n15,294.5,70.25\n30,260,155\n45,-1250.5,265";
    for heading in ["frame", "time"] {
        let text = format!("{heading},x,y\n{counted}");
        assert!(matches!(read(&text), Err(Doubt::TimeUnit(_))));
        assert_eq!(read_as(text, Reading { seconds_per_unit: Some(1.0 / 60.0), ..none }), read(PLAIN));
    }
    let two = PLAIN.replace("time,x,y", "time,tip_x,tip_y,hand_x,hand_y");
    assert!(matches!(read(&two), Err(Doubt::Columns(_))));
    assert_eq!(read_as(two, Reading { columns: Some([0, 1, 2]), ..none }), read(PLAIN));

    let filmed = "time,x,y\n0,1300,960\n0.25,1294.5,929.75\n0.5,1260,845\n0.75,1190,735";
    assert!(matches!(read(filmed), Err(Doubt::Origin(_))));
    let moved = read_as(filmed, Reading { aligns: Some(true), ..none }).unwrap();
    assert_eq!((moved.aligns, moved.points[2]), (true, (0.5, Vec2::new(260.0, 155.0))));
    // It may have begun in mid-swing, or have an origin of its own.
    let late = "time,x,y\n2,294.5,70.25\n2.25,260,155\n2.5,190,265";
    assert!(matches!(read(late), Err(Doubt::Origin(_))));
    let level = "time,x,y\n0,1300,960\n0.25,1200,960\n0.5,1100,960";
    assert!(matches!(read_as(level, Reading { aligns: Some(true), ..none }), Err(Doubt::YDirection(_))));
}

#[test]
fn a_fault_names_its_line_and_its_cause() {
    for (text, cause) in [
        (PLAIN.replace("0.5,260", "\n\n0.5,26o"), "line 6 has `26o` under \"x\""),
        (PLAIN.replace("\n0,", "\nabout 0,"), "line 2 has `about 0`"),
        (PLAIN.replace("260", "inf"), "line 4 has `inf`"),
        (PLAIN.replace('.', ","), "line 3 has 6 cells, but there are 3 columns; with decimal commas"),
        ("time;x;y\n1,000;300;40\n1,250;294;70\n1,500;260;155".into(), "the comma in `1,000`"),
        (PLAIN.replace("0.25", "0").replace("0.75", "0.5"), "several places for one time"),
        ("time,x,y\n0,300,40".into(), "it has 1 samples"),
        (PLAIN.replace("260", "1e300"), "further than any scene reaches"),
        ("time,x,y\n".into(), "none of its first 100 lines has three numbers"),
        (format!("time,x,y\n{}", "0,1,2\n".repeat(100_001)), "the limit is 100000 rows"),
    ] {
        let doubt = read(text).unwrap_err();
        assert!(doubt.sentence().contains(cause), "{doubt:?}");
    }
}
