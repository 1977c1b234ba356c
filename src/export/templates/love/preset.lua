-- A rope tuned in ropelab, for ropelab.newWorld. To change it, change the preset and export again.

return table.concat({
    __TEXT__
})
