-- Sets up glslcc-lsp in Neovim 0.11 or later. Copy this file into ~/.config/nvim/plugin/.

local suffixes = {}
for suffix in ([[
    glsl essl glsles glslh glsli glslinc glh
    vert vs vsh vp vshader vertex glslv vertexshader
    tesc tcs tesscontrol tessctrl tsc tese tes tesseval tse
    geom gsh geo gshader geometry glslg
    frag fsh fp fshader fragment glslf fragmentshader
    comp cshader compute
    task mesh rgen rint rahit rchit rmiss rcall
]]):gmatch("%S+") do
    suffixes[suffix] = "glsl"
end

-- Other languages have these suffixes too, so such a file counts as a shader only if its text shows it.
local function detect_shader(path, buffer)
    for _, line in ipairs(buffer and vim.api.nvim_buf_get_lines(buffer, 0, 1000, false) or {}) do
        local has_main = line:find("^%s*void%s+main%w*%s*%(") and not path:find("%.cs$")
        if has_main or line:find("^%s*#%s*version%s+%d%d%d") then
            return "glsl"
        end
    end
end

local shared = {}
for suffix in ("fs cs gs csh"):gmatch("%S+") do
    shared[".*%." .. suffix] = detect_shader
end

vim.filetype.add({ extension = suffixes, pattern = shared })
vim.lsp.config("glslcc", { cmd = { "glslcc-lsp" }, filetypes = { "glsl" }, root_markers = { ".git" } })
vim.lsp.enable("glslcc")

local function select_variant()
    local client = vim.lsp.get_clients({ bufnr = 0, name = "glslcc" })[1]
    if not client then
        return vim.notify("The language server has no shader in this buffer.", vim.log.levels.WARN)
    end
    local document = vim.lsp.util.make_text_document_params()
    client:request("glslcc/variants", { textDocument = document }, function(failure, answer)
        if failure then
            return vim.notify(failure.message, vim.log.levels.ERROR)
        end
        local function describe(variant)
            return (variant == answer.variants[answer.current + 1] and "* " or "  ") .. variant.label
        end
        vim.ui.select(answer.variants, { prompt = "Check this file as:", format_item = describe }, function(_, index)
            if index then
                client:request("glslcc/selectVariant", { textDocument = document, index = index - 1 }, function() end)
            end
        end)
    end)
end

vim.api.nvim_create_user_command("GlslccVariant", select_variant, {
    desc = "Show the rules and flags by which this shader is checked, and choose others",
})
