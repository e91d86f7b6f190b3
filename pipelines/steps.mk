# For study.mk: turns steps into rules. The step
#
#     MAP/level.sk = hidespots $(OUT)/$(map)/segments.sk -o $@
#
# becomes, for the map museum,
#
#     out/museum/level.sk: out/museum/segments.sk /usr/bin/hidespots
#             hidespots out/museum/segments.sk -o out/museum/level.sk
#
# Once a command has succeeded it is recorded, here in out/.commands/museum/level.sk.sh. A file
# whose record is missing or differs is made again: it was cut short, or a flag has changed.

.DELETE_ON_ERROR:
.PHONY: FORCE

# The command that makes the file $@, and where it is recorded.
command = $(command_of_$@)
record = $(patsubst $(OUT)/%,$(OUT)/.commands/%.sh,$@)
# Recipes take the command's text from the environment, which needs no quoting.
export STEP_COMMAND = $(command)

# ---- A command's inputs: the other steps, skulk's tools and the files that it names ----

# Its words, also those inside quotes, after NAME= and at the end of a $(...).
bracket := )
unquoted = $(subst ', ,$(subst ", ,$(command)))
command_words = $(subst =, ,$(subst $(bracket), ,$(unquoted)))

steps_named = $(filter $(OUT)/%,$(command_words))
tools_named = $(addprefix $(BIN),$(filter $(TOOL_NAMES),$(command_words)))
# A word is taken for a file if it has an extension, and there is such a file.
with_extension = $(foreach word,$(command_words),$(if $(suffix $(word)),$(word)))
files_named = $(wildcard $(filter-out %. %/,$(with_extension)))
inputs = $(filter-out $@,$(steps_named) $(tools_named) $(files_named))

# ---- Recipes ----

define local_recipe
@mkdir -p $(@D) $(dir $(record)); rm -f $@ $(record)
$(command)
@printf '%s\n' "$$STEP_COMMAND" >$(record)
endef

# With QUEUE, a remote step is not run but written out, as a job that does the same.
JOBS_FOLDER = $(OUT)/.jobs
ifeq ($(QUEUE),yes)
job = $(JOBS_FOLDER)/$(subst /,.,$(patsubst $(OUT)/%,%,$@)).sh
define remote_recipe
@mkdir -p $(@D) $(dir $(record)); rm -f $@ $(record)
@$(PIPELINES)run-jobs.sh write "$$STEP_COMMAND" $(record) >$(job)
endef
else
remote_recipe = $(local_recipe)
endif

# ---- Rules ----

# The text of the rule for $@, for eval to read; $$ leaves a variable until then.
define rule
command_of_$@ := $$(strip $$($(2)))
$(3)_files += $@
$@: $$(inputs)
	$$($(3)_recipe)
ifneq ($$(command),$$(strip $$(file <$$(record))))
$@: FORCE
endif
endef
local_files :=
remote_files :=

# $(call add_rule,FILE,VARIABLE,local or remote): FILE is made by the command in that variable.
# The foreach is no loop: it sets $@, which make itself sets only in a recipe.
add_rule = $(foreach @,$(1),$(eval $(rule)))

# $(call add_steps,STEPS,local or remote)
add_steps = $(foreach step,$(1), \
    $(if $(value $(step)),,$(error the step $(step) has no command: set "$(step) = ...")) \
    $(if $(filter MAP/%,$(step)), \
        $(foreach map,$(NAMES),$(call add_rule,$(OUT)/$(map)/$(step:MAP/%=%),$(step),$(2))), \
        $(foreach map,$(FIRST),$(call add_rule,$(OUT)/$(step),$(step),$(2)))))
