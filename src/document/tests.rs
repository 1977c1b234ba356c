use std::collections::HashMap;

use super::*;
use crate::math::Vec2;
use crate::scene::{Action, Anchor, NodeRef, Rope, Take, Weight};

fn set_mass(document: &mut Document, mass: f64) -> Result<(), Invalid> {
    document.edit("Mass", |content| {
        content.preset.physics.node_mass = mass;
        Ok(())
    })
}

#[test]
fn a_drag_is_one_undo_step_and_can_be_aborted() {
    let mut document = Document::new(Preset::default());
    [1.0, 2.0, 3.0].into_iter().try_for_each(|mass| set_mass(&mut document, mass)).unwrap();
    document.commit();
    set_mass(&mut document, 9.0).unwrap();
    document.abort();
    assert_eq!(document.preset().physics.node_mass, 3.0);
    document.undo();
    assert!(!document.is_unsaved() && document.undo_label().is_none());
    document.redo();
    assert_eq!(document.preset().physics.node_mass, 3.0);
}

#[test]
fn an_invalid_edit_changes_nothing() {
    let mut document = Document::new(Preset::default());
    assert_eq!(set_mass(&mut document, -1.0).unwrap_err().place, "physics.node_mass");
    assert_eq!((document.preset(), document.undo_label()), (&Preset::default(), None));
}

#[test]
fn dragging_a_node_count_down_and_up_again_does_not_move_what_holds_the_rope() {
    let mut preset = Preset::default();
    preset.scene.weights.push(Weight::holding(1.0, 5.0, NodeRef::new(0, 7)));
    let mut document = Document::new(preset);
    for count in [9, 2, 41] {
        document.edit("Nodes", |content| content.preset.set_node_count_keeping_feel(0, count)).unwrap();
    }
    assert_eq!(document.preset().scene.weights[0].holds, Some(NodeRef::new(0, 14)));
}

#[test]
fn deleting_a_rope_mends_everything_that_named_a_rope() {
    let mut preset = Preset::default();
    preset.scene.ropes.push(Rope::between((50.0, 0.0), (50.0, 100.0), 6));
    preset.scene.anchors.push(Anchor::holding((50.0, 0.0), NodeRef::new(1, 0)));
    preset.scene.weights.push(Weight::holding(1.0, 5.0, NodeRef::new(0, 20)));
    let grab = |rope| (0.0, Action::Grab { rope, along: 1.0 });
    preset.take = Some(Take { seconds: 1.0, actions: vec![grab(0), grab(1)] });
    let mut finer = preset.clone();
    finer.set_node_count(1, 11).unwrap();
    let mut document = Document::new(preset);
    document.edit("Pin", |content| content.pin(None, finer)).unwrap();
    let delete = |content: &mut Content| {
        content.remove(content.id_of(Item::Rope(0)).unwrap());
        Ok(())
    };
    document.edit("Delete", delete).unwrap();

    let Preset { scene, take, .. } = document.preset();
    assert_eq!([scene.anchors[0].holds, scene.anchors[1].holds], [None, Some(NodeRef::new(0, 0))]);
    assert_eq!((scene.weights[0].holds, scene.weights[0].at), (None, Some(Vec2::new(0.0, 400.0))));
    assert_eq!(take.as_ref().unwrap().actions, [grab(0)]);
    assert_eq!(document.content().tuning(1).scene.ropes[0].node_count(), 11);
}

fn change(document: &mut Document, change: impl FnOnce(&mut Content)) {
    let edit = |content: &mut Content| {
        change(content);
        Ok(())
    };
    document.edit("Change", edit).unwrap();
    document.commit();
}

#[test]
fn an_id_stays_with_its_item_through_any_edits_undos_and_redos_and_is_never_reused() {
    // Every anchor has an x of its own, by which the test knows it.
    let anchor = |x: u32| Anchor::free((f64::from(x), 0.0));
    let scene = Scene { anchors: (0..3).map(anchor).collect(), ..Scene::default() };
    let mut document = Document::new(Preset { scene, ..Preset::default() });
    let (mut random, mut x_of_id, mut id_of_x) = (fastrand::Rng::with_seed(1), HashMap::new(), HashMap::new());
    for x in 3..400 {
        let content = document.content();
        assert_eq!(content.ids().anchors.len(), content.preset.scene.anchors.len());
        assert!(content.ids().anchors.is_sorted());
        for (&id, anchor) in content.ids().anchors.iter().zip(&content.preset.scene.anchors) {
            assert_eq!(*x_of_id.entry(id).or_insert(anchor.at.x), anchor.at.x, "an id was reused");
            assert_eq!(*id_of_x.entry(anchor.at.x as u32).or_insert(id), id, "an item's id changed");
        }
        let any = random.choice(&content.ids().anchors).copied();
        match (random.u8(..5), any) {
            (0, Some(id)) => change(&mut document, |content| content.remove(ItemId::Anchor(id))),
            (1, _) => drop(document.undo()),
            (2, _) => drop(document.redo()),
            _ => change(&mut document, |content| content.preset.scene.anchors.push(anchor(x))),
        }
    }
}

#[test]
fn a_restored_draft_and_a_reloaded_file_have_an_id_for_every_item() {
    let mut document = Document::new(Preset::default());
    let first = document.content().ids().ropes[0];
    let mut longer = Preset::default();
    longer.scene.ropes.push(Rope::between((50.0, 0.0), (50.0, 100.0), 6));
    document.reload(Document::new(longer));
    assert!(matches!(document.content().ids().ropes[..], [kept, new] if kept == first && new > first));

    let text = ron::to_string(&document.draft()).unwrap();
    let restored = Document::from_draft(ron::from_str(&text).unwrap()).unwrap();
    assert_eq!(*restored.content().ids(), crate::scene::SceneIds::by_place(&document.preset().scene));
}
