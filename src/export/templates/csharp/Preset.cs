// A rope tuned in ropelab. To change it, change the preset and export again.

namespace Ropelab
{
    public static class __NAME__
    {
        /// <summary>The preset, for the constructor of <see cref="World"/>.</summary>
        public static readonly string Text = string.Concat(
            __TEXT__);
    }
}
