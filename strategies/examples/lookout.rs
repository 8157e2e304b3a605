//! A strategy in Rust, with no crates: it goes for the nearest spam in straight sight of a head.
//!
//!     rustc --edition 2021 -O --crate-type cdylib lookout.rs -o lookout.so

/// `<desc/strategy.h>`, version 1. Copy this module into a strategy of your own.
#[allow(dead_code)]
mod desc {
    use std::os::raw::{c_char, c_void};

    pub const ABI_VERSION: u32 = 1;
    pub const STOP: i32 = -1;
    pub const FREE: u8 = 0;
    pub const SPAM: u8 = 1;
    pub const WALL: u8 = 2;
    pub const BODY: u8 = 3;
    pub const MARK_TARGET: i32 = 0;
    pub const PARAM_INTEGER: u32 = 1;

    #[repr(C)]
    #[derive(Clone, Copy)]
    pub struct Pos {
        pub row: i32,
        pub col: i32,
    }

    #[repr(C)]
    pub struct Rules {
        pub size: u32,
        pub spam_points: i32,
        pub leftover_points: i32,
        pub step_points: i32,
        pub switch_points: i32,
        pub follow_tail: i32,
        pub max_steps: i64,
    }

    #[repr(C)]
    pub struct View {
        pub size: u32,
        pub rows: i32,
        pub cols: i32,
        pub stride: i32,
        pub cells: *const u8,
        pub body: *const Pos,
        pub length: i32,
        pub spam_left: i32,
        pub last_head: i32,
        pub legal_moves: u32,
        pub steps: i64,
        pub score: i64,
        pub rules: *const Rules,
        pub params: *const f64,
        pub seed: u64,
        pub cpu_limit_us: i64,
        pub memory_limit_bytes: i64,
        pub note: unsafe extern "C" fn(&View, *const c_char),
        pub mark: extern "C" fn(&View, Pos, i32),
        pub clear_marks: extern "C" fn(&View),
        pub cpu_left_us: extern "C" fn(&View) -> i64,
        pub host: *mut c_void,
    }

    #[repr(C)]
    pub struct Param {
        pub size: u32,
        pub flags: u32,
        pub name: *const c_char,
        pub help: *const c_char,
        pub fallback: f64,
        pub min: f64,
        pub max: f64,
    }

    #[repr(C)]
    pub struct Strategy {
        pub abi_version: u32,
        pub size: u32,
        pub next_move: extern "C" fn(*mut c_void, &View) -> i32,
        pub start: Option<extern "C" fn(&View) -> *mut c_void>,
        pub finish: Option<extern "C" fn(*mut c_void, &View)>,
        pub summary: *const c_char,
        pub params: *const Param,
        pub param_count: u32,
        pub reserved: u32,
    }

    // Their pointers lead only to constants.
    unsafe impl Sync for Param {}
    unsafe impl Sync for Strategy {}

    // The sizes that C gives these structs on a 64-bit machine.
    const _: () = {
        use std::mem::size_of;
        assert!(size_of::<Pos>() == 8);
        assert!(size_of::<Rules>() == 32);
        assert!(size_of::<View>() == 144);
        assert!(size_of::<Param>() == 48);
        assert!(size_of::<Strategy>() == 56);
    };

    // Rust 1.63 cannot take an offset in a constant, so `rustc --test` checks those.
    #[test]
    fn fields_lie_where_c_puts_them() {
        macro_rules! assert_offsets {
            ($type:ty: $($field:ident $offset:literal),*) => {
                let value = std::mem::MaybeUninit::<$type>::uninit();
                let base = value.as_ptr();
                $(let field = unsafe { std::ptr::addr_of!((*base).$field) };
                assert_eq!(field as usize - base as usize, $offset, stringify!($field));)*
            };
        }
        assert_offsets!(Pos: row 0, col 4);
        assert_offsets!(Rules: size 0, spam_points 4, leftover_points 8, step_points 12,
            switch_points 16, follow_tail 20, max_steps 24);
        assert_offsets!(View: size 0, rows 4, cols 8, stride 12, cells 16, body 24, length 32,
            spam_left 36, last_head 40, legal_moves 44, steps 48, score 56, rules 64, params 72,
            seed 80, cpu_limit_us 88, memory_limit_bytes 96, note 104, mark 112, clear_marks 120,
            cpu_left_us 128, host 136);
        assert_offsets!(Param: size 0, flags 4, name 8, help 16, fallback 24, min 32, max 40);
        assert_offsets!(Strategy: abi_version 0, size 4, next_move 8, start 16, finish 24,
            summary 32, params 40, param_count 48, reserved 52);
    }

    pub fn move_head(a_move: i32) -> i32 {
        a_move / 4
    }

    pub fn move_direction(a_move: i32) -> i32 {
        a_move % 4
    }

    impl Pos {
        /// Directions 0 to 3 are north, east, south and west.
        pub fn neighbor(self, direction: i32) -> Pos {
            let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction as usize];
            Pos { row: self.row + down, col: self.col + right }
        }
    }

    impl View {
        /// Head A is 0 and head B is 1.
        pub fn head(&self, head: i32) -> Pos {
            let body = unsafe { std::slice::from_raw_parts(self.body, self.length as usize) };
            body[if head == 0 { 0 } else { body.len() - 1 }]
        }

        /// All that is off the grid is wall.
        pub fn cell(&self, at: Pos) -> u8 {
            if !(0..self.rows).contains(&at.row) || !(0..self.cols).contains(&at.col) {
                return WALL;
            }
            unsafe { *self.cells.offset((at.row * self.stride + at.col) as isize) }
        }
    }
}

use desc::{Param, Pos, Strategy, View};
use std::{mem::size_of, os::raw::c_void};

/// The spam that a move heads straight for, and how many steps away it is.
fn look(view: &View, a_move: i32, range: i32) -> Option<(i32, Pos)> {
    let mut at = view.head(desc::move_head(a_move));
    for steps in 1..=range {
        at = at.neighbor(desc::move_direction(a_move));
        match view.cell(at) {
            desc::SPAM => return Some((steps, at)),
            desc::FREE => continue,
            _ => break,
        }
    }
    None
}

extern "C" fn next_move(_state: *mut c_void, view: &View) -> i32 {
    let range = unsafe { *view.params } as i32;
    let sightings = (0..8).filter_map(|a_move| Some((a_move, look(view, a_move, range)?)));
    match sightings.min_by_key(|(_, (steps, _))| *steps) {
        Some((a_move, (_, spam))) => {
            (view.clear_marks)(view);
            (view.mark)(view, spam, desc::MARK_TARGET);
            a_move
        }
        None => {
            unsafe { (view.note)(view, "nothing in sight\0".as_ptr().cast()) };
            desc::STOP
        }
    }
}

static PARAMS: [Param; 1] = [Param {
    size: size_of::<Param>() as u32,
    flags: desc::PARAM_INTEGER,
    name: "range\0".as_ptr().cast(),
    help: "how far it looks\0".as_ptr().cast(),
    fallback: 14.0,
    min: 1.0,
    max: 2048.0,
}];

#[no_mangle]
#[allow(non_upper_case_globals)]
pub static desc_plugin: Strategy = Strategy {
    abi_version: desc::ABI_VERSION,
    size: size_of::<Strategy>() as u32,
    next_move,
    start: None,
    finish: None,
    summary: "goes for spam in straight sight, in Rust\0".as_ptr().cast(),
    params: PARAMS.as_ptr(),
    param_count: 1,
    reserved: 0,
};
