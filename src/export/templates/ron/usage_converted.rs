// `MyPreset` is a struct of your own, with the keys that your engine needs.
#[derive(serde::Deserialize)]
struct Data {
    __KEY__: MyPreset,
}
let preset = ron::from_str::<Data>(&std::fs::read_to_string("__FILE__")?)?.__KEY__;
