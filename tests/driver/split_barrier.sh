# shellcheck shell=bash
# GL_EXT_split_barrier's modules are read here, not among the cases, because spirv-val 2026.2 does not know the extension.

test_split_barrier_releases_and_then_acquires() {
    cat >x.comp <<-'END'
	#version 450
	#extension GL_EXT_split_barrier : require
	#extension GL_KHR_memory_scope_semantics : require
	void main()
	{
	    controlBarrierArrive();
	    controlBarrierWait();
	    controlBarrierArrive(gl_ScopeWorkgroup, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
	    controlBarrierWait(gl_ScopeWorkgroup, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
	}
	END
    silently glslc -O -S x.comp -o x.spvasm
    sed -nE 's/ *OpControlBarrier(Arrive|Wait)[A-Z]+/\1/p; s/ *OpExtension //p' x.spvasm >found
    diff - found <<-'END'
	"SPV_EXT_split_barrier"
	Arrive %uint_2 %uint_2 %uint_260
	Wait %uint_2 %uint_2 %uint_258
	Arrive %uint_2 %uint_1 %uint_68
	Wait %uint_2 %uint_1 %uint_66
	END
}
