all: build\ dir/sky.vert.spv build\ dir/sky.frag.spv build\ dir/sum.comp.spv

build\ dir/%.spv: shaders/%
	@mkdir -p 'build dir'
	glslc -I 'shaders/common files' -DWIDTH=64 -O -MD -MP $< -o '$@'

-include build\ dir/sky.vert.spv.d build\ dir/sky.frag.spv.d build\ dir/sum.comp.spv.d
