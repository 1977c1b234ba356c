//! Every colour, font and size in the window, by role.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow, Stroke, Style, TextStyle,
    Theme, Ui, vec2,
};

/// The height of a row of controls, in points.
pub const ROW: f32 = 24.0;
/// The height of a bar of tabs or tools.
pub const BAR: f32 = 32.0;
/// The space between a panel's edge and its contents.
pub const MARGIN: i8 = 10;
pub const CORNER: f32 = 4.0;

pub const BODY: FontId = FontId::proportional(12.0);
pub const SMALL: FontId = FontId::proportional(11.0);
/// For numbers that change. Its digits are all as wide, so that they do not jitter.
pub const NUMBER: FontId = FontId::monospace(11.5);
pub const TICK: FontId = FontId::monospace(10.0);

/// The one font whose letters are all as wide.
pub fn code_font() -> FontId {
    FontId::new(10.5, FontFamily::Name("Code".into()))
}

/// The colours of one theme.
pub struct Palette {
    /// Behind the rope and the plots.
    pub canvas: Color32,
    pub panel: Color32,
    /// Fields, buttons and menus.
    pub raised: Color32,
    pub hover: Color32,
    /// Borders and empty rails.
    pub line: Color32,
    pub grid: Color32,
    pub strong: Color32,
    pub text: Color32,
    /// Units, hints and captions.
    pub weak: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub warning: Color32,
    pub error: Color32,
    /// Obstacles and walls.
    pub solid: Color32,
    pub outline: Color32,
    /// Zones that lift what is in them.
    pub water: Color32,
    /// Variants, rope pieces and curves. They stay apart under each kind of colour blindness.
    pub series: [Color32; 5],
    /// From a link at rest to one about to tear.
    pub strain: [Color32; 3],
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const DARK: Palette = Palette {
    canvas: hex(0x0c0e11),
    panel: hex(0x14171b),
    raised: hex(0x1f2329),
    hover: hex(0x2b3038),
    line: hex(0x2a2f36),
    grid: hex(0x171a1f),
    strong: hex(0xf2f4f7),
    text: hex(0xc3c9d2),
    weak: hex(0x8a929e),
    accent: hex(0x5b94ff),
    on_accent: hex(0x08101f),
    warning: hex(0xf5b544),
    error: hex(0xff7a6e),
    solid: hex(0x232830),
    outline: hex(0x66707e),
    water: hex(0x3d9be9),
    series: [hex(0xffc845), hex(0x56b4ff), hex(0xe8604c), hex(0xb4f5dc), hex(0x9460e8)],
    strain: [hex(0x56b4ff), hex(0xffe9a8), hex(0xff4d3d)],
};

pub const LIGHT: Palette = Palette {
    canvas: hex(0xffffff),
    panel: hex(0xf5f6f8),
    raised: hex(0xe8eaee),
    hover: hex(0xdadde3),
    line: hex(0xd6d9df),
    grid: hex(0xeff1f4),
    strong: hex(0x101318),
    text: hex(0x30363f),
    weak: hex(0x626a76),
    accent: hex(0x1f5fe0),
    on_accent: hex(0xffffff),
    warning: hex(0x945c00),
    error: hex(0xc22e22),
    solid: hex(0xe4e7ec),
    outline: hex(0x858e9b),
    water: hex(0x1478e0),
    series: [hex(0xdb8400), hex(0x1478e0), hex(0x9c2418), hex(0x3fb5a5), hex(0x41207e)],
    strain: [hex(0x1478e0), hex(0xe0a000), hex(0xb3140a)],
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    /// The colour of the nth of several things.
    pub fn nth(&self, index: usize) -> Color32 {
        self.series[index % self.series.len()]
    }

    /// The colour of a link that has used this share of its strength.
    pub fn strained(&self, share: f32) -> Color32 {
        let [rest, half, full] = self.strain;
        let twice = 2.0 * share.clamp(0.0, 1.0);
        if twice < 1.0 { rest.lerp_to_gamma(half, twice) } else { half.lerp_to_gamma(full, twice - 1.0) }
    }

    /// The ground of whatever is selected.
    pub fn selected(&self) -> Color32 {
        self.panel.lerp_to_gamma(self.accent, 0.2)
    }

    /// A docked panel with a margin at each side.
    pub fn frame(&self) -> Frame {
        Frame::new().fill(self.panel).inner_margin(Margin::symmetric(MARGIN, 0))
    }
}

/// Gives a context the fonts and both themes.
pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let (inter, figures) =
        (include_bytes!("../../assets/Inter-Medium.otf"), include_bytes!("../../assets/Inter-Figures.otf"));
    for (name, bytes) in [("Inter", &inter[..]), ("Figures", figures)] {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
    }
    // egui's own monospace font has a marked zero, which reads as an eight when it is small. Only code keeps it.
    let [text, code] = [FontFamily::Proportional, FontFamily::Monospace].map(|family| fonts.families[&family].clone());
    let text = [vec!["Inter".to_owned()], text].concat();
    fonts.families.insert(code_font().family, [code, vec!["Inter".to_owned()]].concat());
    fonts.families.insert(FontFamily::Monospace, [vec!["Figures".to_owned()], text.clone()].concat());
    fonts.families.insert(FontFamily::Proportional, text);
    ctx.set_fonts(fonts);
    for (theme, palette) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        ctx.style_mut_of(theme, |style| {
            measure(style);
            colour(style, palette);
        });
    }
}

fn measure(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, SMALL),
        (TextStyle::Body, BODY),
        (TextStyle::Button, BODY),
        (TextStyle::Heading, FontId::proportional(15.0)),
        (TextStyle::Monospace, NUMBER),
    ]
    .into();
    style.drag_value_text_style = TextStyle::Monospace;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(8.0, 2.0);
    spacing.interact_size = vec2(24.0, 20.0);
    spacing.menu_margin = Margin::same(6);
    spacing.tooltip_width = 300.0;
    spacing.combo_height = 400.0;
    spacing.icon_width = 13.0;
    spacing.scroll = ScrollStyle { bar_width: 6.0, dormant_handle_opacity: 0.25, ..ScrollStyle::floating() };
}

fn colour(style: &mut Style, palette: &Palette) {
    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0, palette.line);
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.hover);
    visuals.extreme_bg_color = palette.canvas;
    visuals.faint_bg_color = palette.grid;
    visuals.text_edit_bg_color = Some(palette.raised);
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.accent, 0.35);
    visuals.selection.stroke = Stroke::new(1.0, palette.strong);
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);
    // A blinking cursor would keep a paused window repainting.
    visuals.text_cursor.blink = false;
    visuals.menu_corner_radius = 6.into();
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(60) };
    let widgets = &mut visuals.widgets;
    for (widget, fill, text, stroke) in [
        (&mut widgets.noninteractive, palette.panel, palette.text, border),
        (&mut widgets.inactive, palette.raised, palette.text, Stroke::NONE),
        (&mut widgets.hovered, palette.hover, palette.strong, Stroke::NONE),
        (&mut widgets.active, palette.hover, palette.strong, Stroke::new(1.0, palette.accent)),
        (&mut widgets.open, palette.hover, palette.strong, Stroke::NONE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, stroke);
        widget.fg_stroke = Stroke::new(1.3, text);
        widget.corner_radius = CORNER.into();
        widget.expansion = 0.0;
    }
    // Check boxes, which would not stand out from the panel.
    widgets.inactive.bg_fill = palette.hover;
}
