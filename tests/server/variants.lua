-- What clients/neovim/glslcc.lua adds to the plain client.

vim.cmd("filetype on")
for name, is_shader in pairs({ ["sky.rchit"] = true, ["sky.fs"] = true, ["sky.cs"] = true, ["Program.cs"] = false,
                               ["Program.fs"] = false }) do
    vim.cmd.edit(name)
    assert((vim.bo.filetype == "glsl") == is_shader and vim.bo.filetype ~= "", name .. " is " .. vim.bo.filetype)
end

vim.cmd.edit("sky.frag")
assert(vim.wait(20000, function() return vim.lsp.get_clients({ bufnr = 0 })[1] end, 10), "no server")
vim.ui.select = function(items, options, choose)
    assert(#items == 2 and options.format_item(items[1]):find("^%* "), vim.inspect(items))
    choose(items[2], 2)
end
vim.cmd.GlslccVariant()
assert(vim.wait(20000, function() return #vim.diagnostic.get(0) == 1 end, 10), "the other variant's error did not show")
