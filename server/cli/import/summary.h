/* What both `tactus --help` and the importer's own help say of it. */
#pragma once

#define CLI_IMPORT_SUMMARY "Turns a model or a height map into a scene."
