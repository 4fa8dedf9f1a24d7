#pragma once

#include <Wildmere/Imagics/BinaryOperations/Components.h>
#include <Wildmere/Imagics/BinaryOperations/Contours.h>
#include <Wildmere/Imagics/BinaryOperations/Distances.h>
#include <Wildmere/Imagics/BinaryOperations/Morphology.h>
#include <Wildmere/Imagics/BinaryOperations/Skeleton.h>
#include <Wildmere/Imagics/Extraction/LevelCurves.h>
#include <Wildmere/Imagics/Extraction/LevelSurface.h>
#include <Wildmere/Imagics/Filters/FastBlur.h>
#include <Wildmere/Imagics/Filters/PdeFilters.h>
#include <Wildmere/Imagics/Images/Connectivity.h>
#include <Wildmere/Imagics/Images/Image.h>
#include <Wildmere/Imagics/Images/ImageConvert.h>
#include <Wildmere/Imagics/Images/WildMagicImage.h>
#include <Wildmere/Imagics/RasterDrawing/FloodFill.h>
#include <Wildmere/Imagics/RasterDrawing/Rasterize.h>
#include <Wildmere/Imagics/Segmenters/FastMarch.h>
