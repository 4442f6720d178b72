; Gives GIMP 3 the calls of GIMP 2.10 that the tests use, so that one set of tests serves both.

(define (counted results) (list (vector-length (car results)) (car results)))
(define (first-or-none results) (list (if (> (vector-length (car results)) 0) (vector-ref (car results) 0) -1)))

; Renamed.
(define gimp-display-is-valid gimp-display-id-is-valid)
(define gimp-drawable-height gimp-drawable-get-height)
(define gimp-drawable-offsets gimp-drawable-get-offsets)
(define gimp-drawable-width gimp-drawable-get-width)
(define gimp-image-base-type gimp-image-get-base-type)
(define gimp-image-height gimp-image-get-height)
(define gimp-image-is-valid gimp-image-id-is-valid)
(define gimp-image-width gimp-image-get-width)
(define gimp-item-is-group gimp-item-id-is-group-layer)
(define gimp-item-is-text-layer gimp-item-id-is-text-layer)
(define gimp-item-is-valid gimp-item-id-is-valid)

; With other arguments or results. gimp-proc-db-call reaches the procedure whose name is taken over.
(define (gimp-image-list) (counted (gimp-get-images)))
(define (gimp-image-get-layers image) (counted (gimp-proc-db-call "gimp-image-get-layers" image)))
(define (gimp-item-get-children group) (counted (gimp-proc-db-call "gimp-item-get-children" group)))
(define (gimp-image-get-active-layer image) (first-or-none (gimp-image-get-selected-layers image)))
(define (gimp-image-get-active-drawable image) (first-or-none (gimp-image-get-selected-drawables image)))
(define (gimp-image-set-active-layer image layer) (gimp-image-set-selected-layers image (vector layer)))
(define (gimp-layer-group-new image) (gimp-group-layer-new image "Group"))
(define (gimp-edit-copy drawable) (gimp-proc-db-call "gimp-edit-copy" (vector drawable)))
(define (gimp-edit-paste drawable into) (first-or-none (gimp-proc-db-call "gimp-edit-paste" drawable into)))
(define (gimp-file-load mode path name) (gimp-proc-db-call "gimp-file-load" mode path))
(define (gimp-file-save mode image drawable path name) (gimp-proc-db-call "gimp-file-save" mode image path -1))
(define (gimp-layer-new image width height type name opacity mode)
  (gimp-proc-db-call "gimp-layer-new" image name width height type opacity mode))
(define (gimp-text-layer-new image text font size unit)
  (gimp-proc-db-call "gimp-text-layer-new" image text (car (gimp-context-get-font)) size unit))
(define (convert-profile image path)
  (gimp-image-convert-color-profile-from-file image path COLOR-RENDERING-INTENT-RELATIVE-COLORIMETRIC FALSE))

(define named-plug-in-motley plug-in-motley)
(define (plug-in-motley mode image drawable style-layer style-file diversity seed count options)
  (counted (if (> drawable 0)
               (named-plug-in-motley #:run-mode mode #:image image #:drawables (vector drawable)
                                     #:style-layer style-layer #:style-file style-file #:diversity diversity
                                     #:seed seed #:count count #:options options)
               (named-plug-in-motley #:run-mode mode #:image image))))
