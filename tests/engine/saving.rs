use crate::common::*;
use curvature_lab::scene::State;
use curvature_lab::{Point, Scene};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_scene_survives_its_file_bit_for_bit(mut state in any_general_state(true), name: String, tiny in prop::num::f64::SUBNORMAL | prop::num::f64::ZERO) {
        std::rc::Rc::make_mut(&mut state.classes)[0] = name;
        state.held_out = vec![Point(tiny, -tiny, 1)].into();
        let back = State::try_from(Scene::from_json(&state.to_json()).unwrap()).unwrap();
        // Debug prints every bit, and tells −0 from 0.
        assert_eq!(format!("{back:?}"), format!("{state:?}"));
    }
}

#[test]
fn the_crate_joins_spellings_as_the_page_does() {
    let file = "x,y,class\n1.5,2,re\u{301}ussi\n2,3,RÉUSSI\n3,1,ｾﾄｻ\n4,2,セトサ";
    let table = curvature_lab::read_points(file.as_bytes(), None, None).unwrap();
    assert_eq!(table.classes, ["réussi", "ｾﾄｻ"]);
}
