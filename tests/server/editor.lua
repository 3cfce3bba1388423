-- Uses Neovim's own commands where they need no window, and its client where they do.

local function await(what, condition)
    assert(vim.wait(20000, condition, 10), "waited in vain for " .. what)
end

local function put_cursor(pattern)
    vim.fn.cursor(1, 1)
    assert(vim.fn.search(pattern, "c") > 0, pattern)
end

local function ask(method)
    local client = vim.lsp.get_clients({ bufnr = 0 })[1]
    local parameters = vim.lsp.util.make_position_params(0, client.offset_encoding)
    local reply = client:request_sync("textDocument/" .. method, parameters, 20000, vim.fn.bufnr())
    return vim.json.encode(assert(reply).result)
end

local function expect(text, part)
    assert(text:find(part, 1, true), part .. " is not in " .. text)
end

vim.cmd("filetype on")
vim.cmd.edit("a.frag")
await("the error", function() return #vim.diagnostic.get(0) == 1 end)
local typo = vim.diagnostic.get(0)[1]
assert(vim.fn.getline(typo.lnum + 1):sub(typo.col + 1, typo.end_col) == "snu", "the error is misplaced")

put_cursor("snu")
vim.lsp.buf.code_action({ apply = true })
await("the fix", function() return #vim.diagnostic.get(0) == 0 end)

put_cursor("shade")
expect(ask("hover"), "float shade(Light light)")
expect(ask("references"), "light.glsl")
expect(ask("documentSymbol"), '"level"')
expect(ask("semanticTokens/full"), "[3,0,7,0,0,")

vim.api.nvim_buf_set_lines(0, 8, 8, true, { "    level += shade(sun. " })
put_cursor([[sun\.\zs ]])
expect(ask("completion"), '"direction"')
expect(ask("signatureHelp"), "float shade(Light light)")
vim.api.nvim_buf_set_lines(0, 8, 9, true, {})

put_cursor("shade")
vim.lsp.buf.rename("lit")
await("the rename", function() return vim.fn.search("lit(", "n") > 0 end)

-- The header has the new name only in its buffer so far, and knows GAIN only through the shader's flags.
put_cursor("lit(")
vim.lsp.buf.definition()
await("the header", function()
  return vim.fn.expand("%:t") == "light.glsl" and vim.lsp.get_clients({ bufnr = 0 })[1]
end)
put_cursor("GAIN")
expect(ask("hover"), "#define GAIN 2.0")
await("silence", function() return #vim.diagnostic.get() == 0 end)
vim.cmd("silent wall")
