use std::f64::consts::FRAC_PI_2;

use nalgebra_glm::vec2;

use super::Event::*;
use super::*;

fn frame(recorder: &mut Input, events: impl IntoIterator<Item = Event>) -> Input {
    events.into_iter().for_each(|event| recorder.record(event));
    recorder.take_frame(9.0)
}

#[test]
fn a_tap_between_frames_counts_for_one_frame() {
    let recorder = &mut Input::default();
    let key = Key::NumpadEnter;
    let state =
        |input: Input| [input.is_held(key), input.was_pressed(key), input.was_released(key)];
    assert_eq!(state(frame(recorder, [KeyDown(key), KeyUp(key)])), [true; 3]);
    assert_eq!(state(frame(recorder, [])), [false; 3]);
}

#[test]
fn a_frame_takes_from_nothing_to_a_quarter_of_a_second() {
    let taken = [9.0, 0.1, -1.0, f64::NAN].map(|dt| Input::default().take_frame(dt).dt());
    assert_eq!(taken, [0.25, 0.1, 0.0, 0.0]);
}

#[test]
fn diagonals_are_no_faster_and_losing_focus_lets_go() {
    let recorder = &mut Input::default();
    let input =
        frame(recorder, [KeyFoundDown(Key::Left), KeyDown(Key::Down), TouchAt(1, vec2(0.0, 0.0))]);
    assert!((input.arrows() - vec2(-1.0, 1.0).normalize()).norm() < 1e-12);
    assert_eq!(input.presses(), [Key::Down]);
    let input = frame(recorder, [Focus(false)]);
    assert_eq!(input.arrows(), DVec2::zeros());
    assert!(input.was_released(Key::Left));
    assert!(input.touches()[0].is_cancelled);
}

#[test]
fn a_repeat_is_not_a_press() {
    let recorder = &mut Input::default();
    let seen = [vec![KeyDown(Key::Up)], vec![], vec![KeyRepeat(Key::Up)]].map(|events| {
        let input = frame(recorder, events);
        [input.was_pressed(Key::Up), input.was_pressed_or_repeated(Key::Up)]
    });
    assert_eq!(seen, [[true, true], [false, false], [false, true]]);
}

#[test]
fn a_composition_lasts_until_it_is_replaced_and_is_not_text() {
    let recorder = &mut Input::default();
    frame(recorder, [Composition("にほ".into())]);
    let input = frame(recorder, []);
    assert_eq!([input.composition(), input.text()], ["にほ", ""]);
    let input = frame(recorder, [Composition(String::new()), Erase, Text("日本\r".into())]);
    let mut name = String::from("ab");
    input.edit_text(&mut name);
    assert_eq!([input.composition(), input.text(), &name], ["", "日本", "a日本"]);
}

#[test]
fn a_lone_finger_is_the_pointer_until_the_frame_after_it_is_lifted() {
    let recorder = &mut Input::default();
    let input = frame(recorder, [TouchAt(7, vec2(10.0, 10.0)), TouchAt(8, vec2(50.0, 50.0))]);
    assert_eq!(input.clicks(), [(Button::Left, vec2(10.0, 10.0))]);
    let input =
        frame(recorder, [TouchAt(7, vec2(13.0, 14.0)), TouchUp(7), TouchAt(8, vec2(0.0, 0.0))]);
    assert_eq!(input.drag(Button::Left), vec2(3.0, 4.0));
    assert_eq!(input.pointer(), Some(vec2(13.0, 14.0)));
    assert!(input.was_button_released(Button::Left));
    let first = input.touches()[0];
    assert_eq!(
        (first.start, first.step, first.has_ended),
        (vec2(10.0, 10.0), vec2(3.0, 4.0), true)
    );
    let input = frame(recorder, []);
    assert_eq!(input.pointer(), None);
    assert_eq!(input.touches().iter().map(|touch| touch.id).collect::<Vec<_>>(), [8]);
}

#[test]
fn two_taps_of_one_id_in_a_frame_are_two_touches() {
    let tap = [TouchAt(0, vec2(1.0, 1.0)), TouchUp(0)];
    let input = frame(&mut Input::default(), [tap.clone(), tap].concat());
    assert_eq!([input.touches().len(), input.clicks().len()], [2, 2]);
}

#[test]
fn a_pinch_adds_up_the_steps_of_a_frame() {
    let recorder = &mut Input::default();
    let input = frame(recorder, [TouchAt(1, vec2(0.0, 0.0)), TouchAt(2, vec2(20.0, 0.0))]);
    assert_eq!(input.pinch(), None);
    let moves = [(2, 30.0, 30.0), (3, 99.0, 9.0), (1, 10.0, 5.0), (3, 0.0, 0.0), (2, 10.0, 65.0)];
    let pinch = frame(recorder, moves.map(|(id, x, y)| TouchAt(id, vec2(x, y)))).pinch().unwrap();
    assert_eq!([pinch.center, pinch.pan], [vec2(10.0, 35.0), vec2(0.0, 35.0)]);
    assert!((pinch.zoom - 3.0).abs() < 1e-12);
    assert!((pinch.rotation - FRAC_PI_2).abs() < 1e-12);
    assert_eq!(frame(recorder, [Magnify(2.0), Magnify(1.5)]).pinch().unwrap().zoom, 3.0);
}

#[test]
fn replaying_the_events_of_each_frame_gives_the_same_frames() {
    let mut random = fastrand::Rng::with_seed(1);
    let [mut live, mut replay] = [(); 2].map(|()| Input::default());
    for _ in 0..200 {
        let events = [(); 4].map(|()| {
            let key = Key::ALL[random.usize(..4)];
            let point = vec2(random.f64(), random.f64()) * 99.0;
            let id = random.u64(..3);
            let text = Text(["a", "\n"][random.usize(..2)].into());
            let all =
                [KeyDown(key), KeyUp(key), TouchAt(id, point), TouchUp(id), PointerAt(point), text];
            random.choice(all).unwrap()
        });
        let input = frame(&mut live, events);
        let again = frame(&mut replay, input.events().to_vec());
        assert_eq!(format!("{again:?}"), format!("{input:?}"));
    }
}

#[test]
fn every_key_is_found_by_its_name() {
    for &key in Key::ALL {
        assert_eq!(key.to_string().to_lowercase().parse(), Ok(key));
    }
    assert!("Hyper".parse::<Key>().is_err());
}
